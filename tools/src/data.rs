//! The content of a JSON file or a property list, with its keys in order, and the parsing of XML.

use std::cell::Cell;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use usvg::roxmltree::{self, Document, ParsingOptions};

use super::problem::{Problem, Result, as_map, detail, note};

const MAX_DEPTH: usize = 100;
const MAX_XML_NODES: u32 = 5_000_000;
const MAX_BYTES: usize = 640 << 20;

/// The files that a file names, by their path from its folder.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Data {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    #[serde(serialize_with = "as_map")]
    Map(Vec<(String, Data)>),
}

/// The formats that are read through here are UTF-8.
pub(crate) fn text_of(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes).map_err(|_| Problem::file(note!("notUtf8")))?;
    Ok(text.trim_start_matches('\u{feff}').trim_start())
}

pub(crate) fn parse_xml(text: &str) -> Result<Document<'_>> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_much(),
        _ => Problem::file(note!("xmlDamaged", detail = detail(error))),
    })?;
    if document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(too_much());
    }
    Ok(document)
}

/// Opens `path`, and names it in whatever goes wrong.
pub(crate) fn read_linked<T>(files: Files, path: &str, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = files(path).ok_or_else(|| Problem::file(note!("linkMissing", name = path)))?;
    read(&bytes).map_err(|problem| problem.within("inLinkedFile", path))
}

pub(crate) fn bad_field(name: &str) -> Problem {
    Problem::file(note!("badField", name))
}

fn too_much() -> Problem {
    Problem::limit(note!("tooMuchData"))
}

impl Data {
    pub(crate) fn from_json(text: &str) -> Result<Self> {
        Self::parse(text.len(), "jsonDamaged", || serde_json::from_str(text))
    }

    pub(crate) fn from_plist(bytes: &[u8]) -> Result<Self> {
        Self::parse(bytes.len(), "plistDamaged", || plist::from_bytes(bytes))
    }

    fn parse<E: ToString>(
        length: usize,
        damaged: &'static str,
        parse: impl FnOnce() -> std::result::Result<Self, E>,
    ) -> Result<Self> {
        // A binary property list can use one value many times over, at every level.
        ROOM.set(Some(length.saturating_mul(256).clamp(1 << 16, MAX_BYTES)));
        DEPTH.set(0);
        parse().map_err(|error| match ROOM.get() {
            Some(_) => Problem::file(note!(damaged, detail = detail(error))),
            None => too_much(),
        })
    }

    /// `Null` if there is none.
    pub(crate) fn get(&self, key: &str) -> &Self {
        self.entries().iter().find(|(name, _)| name == key).map_or(&Self::Null, |(_, value)| value)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Self::Null)
    }

    pub(crate) fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// XML has its numbers as text.
    pub(crate) fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Text(text) => text.trim().parse().ok()?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    pub(crate) fn as_count(&self) -> Option<u32> {
        self.as_number().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    }

    pub(crate) fn is_true(&self) -> bool {
        *self == Self::Flag(true) || self.as_text() == Some("true") || self.as_number() == Some(1.0)
    }

    /// Empty if there is none.
    pub(crate) fn text(&self, key: &str) -> &str {
        self.get(key).as_text().unwrap_or_default()
    }

    pub(crate) fn number(&self, key: &str) -> Result<f64> {
        self.get(key).as_number().ok_or_else(|| bad_field(key))
    }

    pub(crate) fn number_or(&self, key: &str, default: f64) -> Result<f64> {
        if self.has(key) { self.number(key) } else { Ok(default) }
    }

    pub(crate) fn count(&self, key: &str) -> Result<u32> {
        self.get(key).as_count().ok_or_else(|| bad_field(key))
    }

    /// The numbers of a list, or of text such as `{{2, 2}, {51, 109}}`.
    pub(crate) fn as_numbers(&self) -> Option<Vec<f64>> {
        match self {
            Self::List(items) => items.iter().map(Self::as_number).collect(),
            Self::Text(text) => numbers_in(text),
            _ => None,
        }
    }

    pub(crate) fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        self.get(key).as_numbers().and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| bad_field(key))
    }

    /// Roughly the bytes that a copy takes.
    pub(crate) fn weight(&self) -> usize {
        let items = self.items().iter().map(Self::weight);
        let entries = self.entries().iter().map(|(key, value)| key.len() + value.weight());
        size_of::<Self>() + self.as_text().map_or(0, str::len) + items.chain(entries).sum::<usize>()
    }
}

pub(crate) fn numbers_in(text: &str) -> Option<Vec<f64>> {
    (text.split(|c: char| c.is_whitespace() || "{},".contains(c)).filter(|word| !word.is_empty()))
        .map(|word| word.parse().ok().filter(|number: &f64| number.is_finite()))
        .collect()
}

// The property list parser has no way to pass state to a visitor.
thread_local! {
    /// The bytes that the file being parsed may still take. `None` once it has asked for too much.
    static ROOM: Cell<Option<usize>> = const { Cell::new(None) };
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        spend(if DEPTH.get() < MAX_DEPTH { size_of::<Self>() } else { usize::MAX })?;
        DEPTH.set(DEPTH.get() + 1);
        let data = deserializer.deserialize_any(AnyData);
        DEPTH.set(DEPTH.get() - 1);
        data
    }
}

fn spend<E: Error>(bytes: usize) -> std::result::Result<(), E> {
    ROOM.set(ROOM.get().and_then(|room| room.checked_sub(bytes)));
    ROOM.get().map(drop).ok_or_else(|| E::custom("too much"))
}

struct AnyData;

type Visited<E> = std::result::Result<Data, E>;

impl<'de> Visitor<'de> for AnyData {
    type Value = Data;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Visited<E> {
        Ok(Data::Null)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Visited<E> {
        spend(bytes.len()).map(|()| Data::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Visited<E> {
        Ok(Data::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<E> {
        Ok(Data::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<E> {
        Ok(Data::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<E> {
        Ok(Data::Number(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Visited<E> {
        spend(text.len()).map(|()| Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Visited<A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Data::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Visited<A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, Data>()? {
            spend(key.len())?;
            entries.push((key, value));
        }
        Ok(Data::Map(entries))
    }
}
