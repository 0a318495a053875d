//! Reads the properties and tags by which a map's maker says what blocks, and how.

use crate::data::Data;

/// How something blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Role {
    pub sensor: bool,
    pub one_way: bool,
}

impl Role {
    pub const SOLID: Self = Self { sensor: false, one_way: false };

    pub fn with(mut self, name: &str, is_on: bool) -> Self {
        match normalized(name).as_str() {
            "oneway" => self.one_way = is_on,
            "sensor" => self.sensor = is_on,
            _ => {}
        }
        self
    }

    pub fn with_properties(self, properties: &Data) -> Self {
        let entries = properties.entries().iter();
        entries.fold(self, |role, (name, value)| role.with(name, as_flag(value) == Some(true)))
    }
}

/// The value of a `collides` or `solid` property, if there is one.
pub(super) fn solid_property(properties: &Data) -> Option<bool> {
    let is_solid_name = |name: &str| matches!(normalized(name).as_str(), "collides" | "collidable" | "solid");
    properties.entries().iter().filter(|(name, _)| is_solid_name(name)).find_map(|(_, value)| as_flag(value))
}

/// Whether the properties of a tile or an object say that it collides, if they say anything.
///
/// A true `oneWay` or `sensor` overrules a false `collides`, which many tilesets give to every tile but the
/// walls.
pub(super) fn collides(properties: &Data) -> Option<bool> {
    if Role::SOLID.with_properties(properties) == Role::SOLID {
        solid_property(properties)
    } else {
        Some(true)
    }
}

/// Editors and their users spell a property's name in many ways.
fn normalized(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_ascii_lowercase()
}

/// Old maps have only text properties, such as `True` or `1`.
fn as_flag(value: &Data) -> Option<bool> {
    match value {
        Data::Flag(flag) => Some(*flag),
        Data::Text(text) => {
            text.trim().to_ascii_lowercase().parse().ok().or_else(|| Some(value.as_count()? != 0))
        }
        _ => Some(value.as_count()? != 0),
    }
}
