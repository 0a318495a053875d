//! Flattens a map's tree of groups into its tile layers and object layers.

use kurbo::Vec2;

use super::super::LayerFilter;
use super::super::solidity::{Role, collides, solid_property};
use super::properties::Classes;
use crate::data::Data;
use crate::problem::{Note, Result, note};

/// A layer, with what it takes from the groups round it.
pub(super) struct Layer<'a> {
    pub data: &'a Data,
    pub properties: Data,
    pub offset: Vec2,
    pub role: Role,
    /// What the `collides` or `solid` property of the layer, or else of its nearest group, says.
    pub is_solid: Option<bool>,
    /// How fast it scrolls with the camera, in x and y.
    parallax: [f64; 2],
}

/// The layers that `filter` takes, from the bottom up. Hidden ones count, as collision layers are often
/// hidden.
pub(super) fn picked<'a>(
    map: &'a Data,
    classes: &Classes,
    filter: &mut LayerFilter,
) -> Result<Vec<Layer<'a>>> {
    let root = Layer {
        data: map,
        properties: Data::Null,
        offset: Vec2::ZERO,
        role: Role::SOLID,
        is_solid: None,
        parallax: [1.0; 2],
    };
    let mut found = Vec::new();
    root.gather(filter.takes_all(), classes, filter, &mut found)?;
    Ok(found)
}

/// Drops the layers that scroll at another speed than the level, and the tile layers that are marked as not
/// solid.
pub(super) fn drop_decoration(layers: &mut Vec<Layer>, warnings: &mut Vec<Note>, left_out: &mut Vec<Note>) {
    layers.retain(|layer| {
        let has_parallax = layer.parallax.iter().any(|factor| (factor - 1.0).abs() > 1e-6);
        if layer.is_solid == Some(false) && !layer.role.sensor && (layer.has_tiles() || has_parallax) {
            left_out.push(note!("notSolidLeftOut", name = layer.name()));
        } else if has_parallax && layer.is_solid != Some(true) {
            warnings.push(note!("parallaxLeftOut", name = layer.name()));
        } else {
            return true;
        }
        false
    });
}

impl<'a> Layer<'a> {
    fn gather(
        &self,
        is_picked: bool,
        classes: &Classes,
        filter: &mut LayerFilter,
        found: &mut Vec<Self>,
    ) -> Result<()> {
        for data in self.data.get("layers").items() {
            let is_picked = filter.names(data.text("name")) || is_picked;
            let layer = self.child(data, classes)?;
            layer.gather(is_picked, classes, filter, found)?;
            found.extend((is_picked && (layer.has_tiles() || data.has("objects"))).then_some(layer));
        }
        Ok(())
    }

    fn child(&self, data: &'a Data, classes: &Classes) -> Result<Self> {
        let properties = classes.properties(&[data], data.text("class"))?;
        let offset = Vec2::new(data.number_or("offsetx", 0.0)?, data.number_or("offsety", 0.0)?);
        let parallax = [data.number_or("parallaxx", 1.0)?, data.number_or("parallaxy", 1.0)?];
        // A layer of sensors or of one-way platforms is read, yet it does not say where the walls are.
        let is_solid =
            solid_property(&properties).filter(|&is_solid| collides(&properties) == Some(is_solid));
        Ok(Self {
            data,
            offset: self.offset + offset,
            role: self.role.with_properties(&properties),
            is_solid: is_solid.or(self.is_solid),
            parallax: [0, 1].map(|axis| self.parallax[axis] * parallax[axis]),
            properties,
        })
    }

    pub fn name(&self) -> &'a str {
        self.data.text("name")
    }

    pub fn has_tiles(&self) -> bool {
        self.data.text("type") == "tilelayer"
    }

    /// Puts the layer's name before the cause of a failure.
    pub fn naming<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|problem| problem.within("inLayer", self.name()))
    }
}
