//! Why a tool gave up, in the terms of the JavaScript error codes.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidArgument,
    InvalidShape,
    InvalidFile,
    Limit,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    pub code: Code,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Self { code: Code::InvalidArgument, message: message.into() }
    }

    pub(crate) fn shape(message: impl Into<String>) -> Self {
        Self { code: Code::InvalidShape, message: message.into() }
    }

    pub(crate) fn file(message: impl Into<String>) -> Self {
        Self { code: Code::InvalidFile, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { code: Code::Limit, message: message.into() }
    }
}

/// A user's text, cut to a length that suits a message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
