//! A polygon from coordinates as people type or paste them.

mod literal;
mod table;
mod tokens;

use super::outline::{Outline, Part};
use super::problem::{Note, Problem, Result, note};
use tokens::Text;

/// Room for the most points that a shape holds, however wordily they are written.
const MAX_TOKENS: usize = 3_000_000;

pub fn parse_points(text: &str) -> Result<Outline> {
    let (part, warnings) = read_points(text)?;
    Ok(Outline { warnings, ..Outline::new(vec![part], None, "tooManyPoints")? })
}

/// The rings as they are written, whether or not they make a shape.
pub fn read_points(text: &str) -> Result<(Part, Vec<Note>)> {
    let text = Text::new(text);
    let tokens: Vec<_> = text.tokens().take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return Err(Problem::limit(note!("textTooLong")));
    }
    let start = literal::start(&tokens).unwrap_or(tokens.len());
    let mut warnings = Vec::new();
    let rows = table::read(&text, &tokens[..start], &mut warnings)?;
    let part = match &tokens[start..] {
        [] => Part { points: rows, holes: Vec::new() },
        literal if rows.is_empty() => literal::read(&text, literal)?,
        [first, ..] => {
            return Err(text.fault(first.line, "lineSecondList"));
        }
    };
    if part.points.len() < 3 {
        return Err(Problem::file(note!("tooFewPoints", count = part.points.len())));
    }
    Ok((part, warnings))
}
