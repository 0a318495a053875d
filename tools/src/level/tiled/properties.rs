//! Custom properties, and the custom classes that give them defaults.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use super::super::MAX_PROPERTY_BYTES;
use crate::data::{Data, text_of};
use crate::problem::{Problem, Result, note};

/// Tiled lets no class contain itself, but a damaged project file may.
const MAX_NESTING: usize = 32;

/// The custom classes of a Tiled project.
#[derive(Default)]
pub(super) struct Classes {
    /// The members of each class, in the form of properties.
    members: HashMap<String, Vec<Data>>,
    /// Classes within classes can swell a small file.
    bytes_spent: Cell<usize>,
}

impl Classes {
    pub fn from_project(bytes: &[u8]) -> Result<Self> {
        let project = Data::from_json(text_of(bytes)?)?;
        let types = project.get("propertyTypes").items().iter();
        let members = types.map(|class| (class.text("name").into(), class.get("members").items().to_vec()));
        Ok(Self { members: members.collect(), ..Self::default() })
    }

    /// As one map. Where several owners have a property, the first wins. The defaults of `class` come last.
    pub fn properties(&self, owners: &[&Data], class: &str) -> Result<Data> {
        let mut seen = HashSet::new();
        let mut all = Vec::new();
        for given in owners.iter().map(|owner| owner.get("properties")) {
            // Old JSON maps have a map from name to value.
            for (name, value) in given.entries() {
                all.extend(seen.insert(name.as_str()).then(|| (name.clone(), value.clone())));
            }
            for property in given.items().iter().filter(|property| seen.insert(property.text("name"))) {
                all.push((property.text("name").into(), self.value(property, 0)?));
            }
        }
        self.with_defaults(all, class, 0)
    }

    fn value(&self, property: &Data, depth: usize) -> Result<Data> {
        match (property.text("type"), property.get("value")) {
            // Each item of a list has its type beside its value.
            ("list", Data::List(items)) => {
                items.iter().map(|item| self.value(item, depth)).collect::<Result<_>>().map(Data::List)
            }
            ("class", given) => {
                // Maps spell this key in one way, and project files in the other.
                let key = if property.has("propertytype") { "propertytype" } else { "propertyType" };
                self.with_defaults(given.entries().to_vec(), property.text(key), depth + 1)
            }
            (_, value) => Ok(value.clone()),
        }
    }

    fn with_defaults(&self, mut given: Vec<(String, Data)>, class: &str, depth: usize) -> Result<Data> {
        for member in self.members.get(class).into_iter().flatten() {
            self.bytes_spent.set(self.bytes_spent.get() + member.weight() + given.len());
            if depth > MAX_NESTING || self.bytes_spent.get() > 4 * MAX_PROPERTY_BYTES {
                return Err(Problem::limit(note!("tooMuchData")));
            }
            add_default(&mut given, member.text("name").into(), self.value(member, depth)?);
        }
        Ok(Data::Map(given))
    }
}

/// The value of a class holds only the members that were changed, at every depth.
fn add_default(given: &mut Vec<(String, Data)>, name: String, default: Data) {
    match (given.iter_mut().find(|(other, _)| *other == name), default) {
        (None, default) => given.push((name, default)),
        (Some((_, Data::Map(members))), Data::Map(defaults)) => {
            defaults.into_iter().for_each(|(name, default)| add_default(members, name, default));
        }
        (Some(_), _) => {}
    }
}

/// Of an object or a tile. Tiled has called it both `class` and `type`.
pub(super) fn class_of<'a>(owners: &[&'a Data]) -> &'a str {
    let mut names = owners.iter().flat_map(|owner| [owner.text("class"), owner.text("type")]);
    names.find(|name| !name.is_empty()).unwrap_or_default()
}
