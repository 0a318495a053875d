//! Splits typed text into numbers, words and marks, whatever keyboard it came from.

use crate::problem::{Note, Problem, excerpt, note};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Number(f64),
    Word(&'a str),
    /// Any other character but a space or a quote. Tabs and line ends are marks too.
    Mark(char),
    /// A comma with a number hard on each side, which may be a decimal mark.
    TightComma,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub text: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// Whether it is inside a CSV cell in double quotes, where a comma does not end the cell.
    pub is_quoted: bool,
}

impl Token<'_> {
    pub fn number(&self) -> Option<f64> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is(&self, marks: &str) -> bool {
        match self.kind {
            Kind::Mark(mark) => marks.contains(mark),
            Kind::TightComma => marks.contains(','),
            _ => false,
        }
    }

    /// 0 for a word that means x, 1 for y.
    pub fn axis(&self) -> Option<usize> {
        match self.kind {
            Kind::Word("x" | "X" | "x坐标" | "X坐标" | "横坐标" | "x轴" | "X轴") => Some(0),
            Kind::Word("y" | "Y" | "y坐标" | "Y坐标" | "纵坐标" | "y轴" | "Y轴") => Some(1),
            _ => None,
        }
    }
}

/// Text with plain line ends and the ASCII forms of full-width characters.
pub(super) struct Text(String);

impl Text {
    pub fn new(text: &str) -> Self {
        let plain = |character| match character {
            '\r' | '\u{2028}' => '\n',
            '\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0).unwrap_or(' '),
            '、' => ',',
            '。' => '.',
            '【' => '[',
            '】' => ']',
            '−' | '–' => '-',
            '“' | '”' | '‘' | '’' | '`' => '\'',
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}' => ' ',
            _ => character,
        };
        Self(text.replace("\r\n", "\n").chars().map(plain).collect())
    }

    /// Says what is wrong with a line, by the key of a message, and shows the line.
    pub fn fault(&self, line: usize, fault: &'static str) -> Problem {
        Problem::file(self.remark(line, fault))
    }

    pub fn remark(&self, line: usize, remark: &'static str) -> Note {
        let content = self.0.split('\n').nth(line - 1).unwrap_or_default();
        note!("onLine", line, text = excerpt(content.trim(), 60), remark = note!(remark))
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let (text, mut at, mut line) = (self.0.as_str(), 0, 1);
        let mut cell_end = 0;
        std::iter::from_fn(move || {
            loop {
                if at >= cell_end {
                    cell_end = quoted_cell_end(text, at).unwrap_or(0);
                }
                let is_quoted = at < cell_end;
                // What looks like a comment in a quoted cell ends with that cell.
                let rest = if is_quoted { &text[at..cell_end] } else { &text[at..] };
                let (kind, length) = next(rest, text[..at].chars().next_back())?;
                let token = kind.map(|kind| Token { kind, text: &rest[..length], line, is_quoted });
                line += rest[..length].matches('\n').count();
                at += length;
                if token.is_some() {
                    return token;
                }
            }
        })
    }
}

/// Where the CSV cell ends, if one in double quotes starts at `start`. A doubled quote is part of it.
fn quoted_cell_end(text: &str, start: usize) -> Option<usize> {
    const BOUNDARIES: [char; 5] = [',', ';', '\t', '|', '\n'];
    let mut rest = text[start..].strip_prefix('"')?;
    let before = text[..start].trim_end_matches(' ');
    if !before.is_empty() && !before.ends_with(BOUNDARIES) {
        return None;
    }
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled) => rest = after_doubled,
            None => break,
        }
    }
    let after = rest.trim_start_matches(' ');
    (after.is_empty() || after.starts_with(BOUNDARIES)).then_some(text.len() - rest.len())
}

/// What `rest` starts with, or no kind for something to skip, and its length.
fn next(rest: &str, previous: Option<char>) -> Option<(Option<Kind<'_>>, usize)> {
    let first = rest.chars().next()?;
    // A spreadsheet's #N/A or ##### is a broken cell, which must not hide its row.
    let starts_comment = previous.is_none_or(char::is_whitespace)
        && rest
            .strip_prefix('#')
            .is_some_and(|after| !after.starts_with(|c: char| c == '#' || c.is_ascii_uppercase()));
    if starts_comment || rest.starts_with("//") {
        return Some((None, rest.find('\n').unwrap_or(rest.len())));
    }
    if let Some(comment) = rest.strip_prefix("/*") {
        return Some(comment.find("*/").map_or((Some(Kind::Mark('/')), rest.len()), |end| (None, end + 4)));
    }
    let after_digit = previous.is_some_and(|c| c.is_ascii_digit());
    if let Some((number, length)) = number(rest) {
        if after_digit {
            // In 1.2.3 or 2024-01-05, no second number starts.
            return Some((Some(Kind::Mark('?')), length));
        }
        let unit = ["px", " px", "像素", " 像素"].into_iter().find(|unit| rest[length..].starts_with(unit));
        return Some((Some(Kind::Number(number)), length + unit.map_or(0, str::len)));
    }
    if first.is_alphabetic() || matches!(first, '_' | '$') {
        let length =
            rest.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '$')).unwrap_or(rest.len());
        return Some((Some(Kind::Word(&rest[..length])), length));
    }
    let kind = match first {
        ',' if after_digit && number(&rest[1..]).is_some() => Some(Kind::TightComma),
        '\n' | '\t' => Some(Kind::Mark(first)),
        _ if matches!(first, '"' | '\'') || first.is_whitespace() => None,
        _ => Some(Kind::Mark(first)),
    };
    Some((kind, first.len_utf8()))
}

fn number(text: &str) -> Option<(f64, usize)> {
    let bytes = text.as_bytes();
    let digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let sign = |at: usize| at + usize::from(matches!(bytes.get(at), Some(b'-' | b'+')));
    let mut end = digits(sign(0));
    if bytes.get(end) == Some(&b'.') && digits(end + 1) > end + 1 {
        end = digits(end + 1);
    }
    if end > sign(0) && matches!(bytes.get(end), Some(b'e' | b'E')) && digits(sign(end + 1)) > sign(end + 1) {
        end = digits(sign(end + 1));
    }
    Some((text[..end].parse().ok()?, end))
}
