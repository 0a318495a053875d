//! Custom properties, and the class.

use std::collections::HashSet;

use crate::data::Data;

/// As one map. Where several owners have a property, the first wins.
pub(super) fn properties(owners: &[&Data]) -> Data {
    let mut seen = HashSet::new();
    let mut all = Vec::new();
    for given in owners.iter().map(|owner| owner.get("properties")) {
        for (name, value) in given.entries() {
            all.extend(seen.insert(name.as_str()).then(|| (name.clone(), value.clone())));
        }
        for property in given.items() {
            all.extend(
                seen.insert(property.text("name")).then(|| (property.text("name").into(), value(property))),
            );
        }
    }
    Data::Map(all)
}

/// In JSON, each item of a list has its type beside its value.
fn value(property: &Data) -> Data {
    match (property.text("type"), property.get("value")) {
        ("list", Data::List(items)) => Data::List(items.iter().map(value).collect()),
        (_, value) => value.clone(),
    }
}

/// Of an object or a tile. Tiled has called it both.
pub(super) fn class(owners: &[&Data]) -> String {
    let mut names = owners.iter().flat_map(|owner| [owner.text("class"), owner.text("type")]);
    names.find(|name| !name.is_empty()).unwrap_or_default().into()
}
