//! A polygon from coordinates as people type or paste them.

mod literal;
mod table;
mod tokens;

use super::outline::{Outline, Part};
use super::problem::{Problem, Result};
use tokens::Text;

/// Room for the most points that a shape holds, however wordily they are written.
const MAX_TOKENS: usize = 3_000_000;

pub fn parse_points(text: &str) -> Result<Outline> {
    let text = Text::new(text);
    let tokens: Vec<_> = text.tokens().take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return Err(Problem::limit("The text is too long to be the points of one outline."));
    }
    let start = literal::start(&tokens).unwrap_or(tokens.len());
    let mut warnings = Vec::new();
    let rows = table::read(&text, &tokens[..start], &mut warnings)?;
    let part = match &tokens[start..] {
        [] => Part { points: rows, holes: Vec::new() },
        literal if rows.is_empty() => literal::read(&text, literal)?,
        [first, ..] => {
            return Err(text.fault(first.line, "starts a second list: write all the points one way"));
        }
    };
    if part.points.len() < 3 {
        return Err(Problem::file(format!(
            "An outline needs 3 points or more, and the text has {}: write one to a line, as in 42, 8.",
            part.points.len()
        )));
    }
    let mut outline = Outline::new(vec![part], None, "leave some out")?;
    outline.warnings = warnings;
    Ok(outline)
}
