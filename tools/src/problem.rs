//! What the tools have to say. They give a key and values; tools/js/messages has the words.

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidArgument,
    InvalidShape,
    InvalidFile,
    Limit,
}

/// A warning, or the cause of a refusal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Note {
    pub key: &'static str,
    #[serde(serialize_with = "as_map")]
    pub values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Number(f64),
    Text(String),
    Notes(Vec<Note>),
}

/// `note!("key", width, height = 3)`.
macro_rules! note {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::problem::Note {
            key: $key,
            values: vec![$((stringify!($name), note!(@value $name $($value)?).into())),*],
        }
    };
}
pub(crate) use note;

macro_rules! numbers_are_values {
    ($($number:ty)*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
numbers_are_values!(u8 u32 u64 usize f64);

/// Text comes from users' files, so it is cut to a length that suits a message.
impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(excerpt(text, 200))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Note> for Value {
    fn from(note: Note) -> Self {
        Self::Notes(vec![note])
    }
}

impl From<Vec<Note>> for Value {
    fn from(notes: Vec<Note>) -> Self {
        Self::Notes(notes)
    }
}

/// Why a tool gave up, with the JavaScript error code.
#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub code: Code,
    pub note: Note,
}

pub type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub(crate) fn argument(note: Note) -> Self {
        Self { code: Code::InvalidArgument, note }
    }

    pub(crate) fn shape(note: Note) -> Self {
        Self { code: Code::InvalidShape, note }
    }

    pub(crate) fn file(note: Note) -> Self {
        Self { code: Code::InvalidFile, note }
    }

    pub(crate) fn limit(note: Note) -> Self {
        Self { code: Code::Limit, note }
    }

    /// Says where it was found. `key` is that of a message with a `name` and a `cause`.
    pub(crate) fn within(self, key: &'static str, name: &str) -> Self {
        Self { code: self.code, note: note!(key, name, cause = self.note) }
    }
}

pub(crate) fn excerpt(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A library's own account of a fault, to go in brackets.
pub(crate) fn detail(error: impl ToString) -> String {
    error.to_string().trim().trim_matches('"').trim_end_matches('.').into()
}

pub(crate) fn as_map<K: Serialize, V: Serialize, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
