//! Points written a line at a time: typed by hand, or pasted from a spreadsheet.
//!
//! Lines above the first point are titles or a header. From there on every line must be read: to skip
//! one would change the outline without a word.

use super::tokens::{Kind, Text, Token};
use crate::outline::Ring;
use crate::problem::{Note, Result};

const DECIMAL_COMMA: &str = "lineDecimalComma";
const NOT_A_POINT: &str = "lineNotPoint";

struct Row {
    line: usize,
    points: Ring,
    label: Label,
}

/// What stands before the coordinates.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    None,
    /// A word, a bullet, or a number with a mark after it.
    Name,
    /// A bare third number, which is believed to be the row's own only if the rows count up.
    Number(f64),
}

/// The error is the key of a message.
type Reading = std::result::Result<(Ring, Label), &'static str>;

/// Which fields hold x and y.
struct Header {
    separator: Option<&'static str>,
    /// Whether quotes are ignored, as they must be when x and y share one quoted cell: `"x,y"`.
    splits_quoted: bool,
    fields: usize,
    axes: [usize; 2],
    /// The decimal mark that its rows have used so far.
    decimal_mark: Option<char>,
}

pub(super) fn read(text: &Text, tokens: &[Token], warnings: &mut Vec<Note>) -> Result<Ring> {
    let has_content = |line: &&[Token]| line.iter().any(|token| !token.is(",;\t|-=_*:"));
    let lines: Vec<_> = tokens.split(|token| token.is("\n")).filter(has_content).collect();
    let mut header = None;
    let mut rows: Vec<Row> = Vec::new();
    let mut half = [None; 2];
    for (index, &tokens) in lines.iter().enumerate() {
        let line = tokens[0].line;
        let reading = if (0..tokens.len()).any(|i| labelled_number(&tokens[i..]).is_some()) {
            read_labelled(tokens, &mut half)
        } else if let Some(found) = Header::of(tokens) {
            header = Some(found);
            continue;
        } else if is_total(tokens) {
            Err("lineTotal")
        } else if half != [None; 2] {
            Err("lineAfterHalf")
        } else if let Some(header) = &mut header {
            header.read(tokens)
        } else {
            read_plain(tokens, rows.is_empty() && index == lines.len() - 1)
        };
        match reading {
            Ok((points, label)) => rows.push(Row { line, points, label }),
            Err(NOT_A_POINT) if rows.is_empty() && is_title(tokens) => {
                if cells(tokens).len() > 1
                    && cells(tokens).iter().any(|cell| matches!(cell, [only] if only.axis().is_some()))
                {
                    return Err(text.fault(line, "lineHalfHeader"));
                }
                if tokens.iter().any(|token| token.number().is_some()) && warnings.len() < 3 {
                    warnings.push(text.remark(line, "lineTitle"));
                }
            }
            Err(fault) => return Err(text.fault(line, fault)),
        }
    }
    if let (true, Some(last)) = (half != [None; 2], rows.last()) {
        return Err(text.fault(last.line, "lineHalf"));
    }
    check_labels(text, &rows)?;
    Ok(rows.into_iter().flat_map(|row| row.points).collect())
}

fn check_labels(text: &Text, rows: &[Row]) -> Result<()> {
    let counts_from =
        |first: f64| (0..).zip(rows).all(|(i, row)| row.label == Label::Number(first + f64::from(i)));
    if let Some(row) = rows.iter().find(|row| matches!(row.label, Label::Number(_)))
        && !(rows.len() > 1 && (counts_from(0.0) || counts_from(1.0)))
    {
        return Err(text.fault(row.line, "lineThreeNumbers"));
    }
    // A label on some lines only may be something else: a title, or a minus sign.
    if let Some(row) = rows.iter().find(|row| row.label == Label::Name)
        && rows.iter().any(|row| row.label == Label::None)
    {
        return Err(text.fault(row.line, "lineUnlike"));
    }
    Ok(())
}

fn cells<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    tokens.split(|token| token.is(",;\t|")).filter(|cell| !cell.is_empty()).collect()
}

/// Anything with no number, or with a real word in it. `4o, 8` and `#REF!, 8` are broken points.
fn is_title(tokens: &[Token]) -> bool {
    let has_word = tokens.iter().any(|token| matches!(token.kind, Kind::Word(word) if word.len() > 2));
    let has_number_cell = cells(tokens).iter().any(|cell| matches!(cell, [only] if only.number().is_some()));
    tokens.iter().all(|token| token.number().is_none()) || has_word && !has_number_cell
}

fn is_total(tokens: &[Token]) -> bool {
    const TOTALS: [&str; 7] = ["total", "sum", "average", "合计", "总计", "小计", "平均"];
    matches!(tokens[0].kind, Kind::Word(word) if TOTALS.iter().any(|total| total.eq_ignore_ascii_case(word)))
        && tokens.iter().filter_map(Token::number).count() > 1
}

/// `x: 42`, `x = 42` or `x 42`: the axis, the number and how many tokens they take.
fn labelled_number(tokens: &[Token]) -> Option<(usize, f64, usize)> {
    let axis = tokens.first()?.axis()?;
    let marks = tokens[1..].iter().take_while(|token| token.is(":=\t")).count();
    Some((axis, tokens.get(1 + marks)?.number()?, 2 + marks))
}

/// `half` carries an x or a y whose partner is on the next line.
fn read_labelled(mut tokens: &[Token], half: &mut [Option<f64>; 2]) -> Reading {
    let mut points = Vec::new();
    let mut has_begun = false;
    // `96 x 128` is a size.
    if tokens.iter().filter(|token| token.axis().is_some()).count() == 1
        && tokens
            .windows(3)
            .any(|t| t[0].number().is_some() && t[1].axis().is_some() && t[2].number().is_some())
    {
        return Err(NOT_A_POINT);
    }
    while let [token, rest @ ..] = tokens {
        if let Some((axis, number, length)) = labelled_number(tokens) {
            if half[axis].replace(number).is_some() {
                return Err("lineTwice");
            }
            if let [Some(x), Some(y)] = *half {
                points.push([x, y]);
                *half = [None; 2];
            }
            (tokens, has_begun) = (&tokens[length..], true);
            continue;
        }
        match token.kind {
            Kind::TightComma => return Err(DECIMAL_COMMA),
            _ if token.axis().is_some() => return Err("lineNoNumber"),
            Kind::Number(_) | Kind::Word(_) if has_begun => return Err("lineExtra"),
            _ => tokens = rest,
        }
    }
    Ok((points, Label::None))
}

fn read_plain(tokens: &[Token], is_only_line: bool) -> Reading {
    let quoted = tokens.iter().take_while(|token| token.is_quoted).count();
    let (label, tokens) = match tokens {
        [Token { kind: Kind::Word(_), .. }, ..] if quoted > 0 && quoted < tokens.len() => {
            (Label::Name, &tokens[quoted..])
        }
        [Token { kind: Kind::Word(_), .. }, index, mark, rest @ ..]
            if index.number().is_some() && mark.is(":") =>
        {
            (Label::Name, rest)
        }
        [Token { kind: Kind::Word(_), .. }, mark, rest @ ..] if mark.is(":=") => (Label::Name, rest),
        [Token { kind: Kind::Word(_), .. }, rest @ ..] => (Label::Name, rest),
        [index, mark, rest @ ..] if index.number().is_some() && mark.is(".:)") => (Label::Name, rest),
        [bullet, rest @ ..] if bullet.is("-*•") => (Label::Name, rest),
        _ => (Label::None, tokens),
    };
    if !tokens.iter().all(|token| token.number().is_some() || token.is(",;\t|()[]")) {
        return Err(NOT_A_POINT);
    }
    let count = |marks| tokens.iter().filter(|token| token.is(marks)).count();
    if count("([") != count(")]") {
        return Err("lineBracket");
    }
    let has_tight_comma = tokens.iter().any(|token| token.kind == Kind::TightComma);
    let unclear = if has_tight_comma { DECIMAL_COMMA } else { NOT_A_POINT };
    let numbers: Vec<_> = tokens.iter().filter_map(Token::number).collect();
    let are_pairs = match numbers[..] {
        [] | [_] => return Err(NOT_A_POINT),
        // An accountant's (42) is negative.
        [_, _] => gaps(tokens).all(|gap| !gap.has("()[]")),
        [index, x, y]
            if label == Label::None && (!has_tight_comma || gaps(tokens).all(|gap| gap.is_tight())) =>
        {
            return Ok((vec![[x, y]], Label::Number(index)));
        }
        _ if !numbers.len().is_multiple_of(2) => false,
        _ if count("([") > 1 => gaps(tokens).enumerate().all(|(i, gap)| gap.has(")]") == (i % 2 == 1)),
        // `42,8 60,30 50,70` is a whole outline. On one line of several, it may be three decimals.
        _ if has_tight_comma => {
            let gaps: Vec<_> = gaps(tokens).collect();
            is_only_line && numbers.len() >= 6 && gaps.iter().zip(&gaps[2..]).all(|(a, b)| a.is_like(b))
        }
        // Four numbers to a line are as likely to be a table of something else.
        _ => is_only_line || numbers.len() >= 6 && count(",") > 0 || count(";") > 0 && count(",") > 0,
    };
    if are_pairs { Ok((numbers.as_chunks().0.to_vec(), label)) } else { Err(unclear) }
}

/// The marks between two numbers.
struct Gap<'a>(&'a [Token<'a>]);

impl Gap<'_> {
    fn is_tight(&self) -> bool {
        self.0.iter().any(|token| token.kind == Kind::TightComma)
    }

    fn has(&self, marks: &str) -> bool {
        self.0.iter().any(|token| token.is(marks))
    }

    fn is_like(&self, other: &Self) -> bool {
        self.0.iter().map(|token| token.kind).eq(other.0.iter().map(|token| token.kind))
    }
}

fn gaps<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = Gap<'a>> {
    let numbers = tokens.iter().filter(|token| token.number().is_some()).count();
    tokens.split(|token| token.number().is_some()).skip(1).take(numbers - 1).map(Gap)
}

impl Header {
    fn of(tokens: &[Token]) -> Option<Self> {
        Self::split(tokens, false).or_else(|| Self::split(tokens, true))
    }

    fn split(tokens: &[Token], splits_quoted: bool) -> Option<Self> {
        let is_used = |mark: &&str| tokens.iter().any(|token| separates(token, mark, splits_quoted));
        let separator = ["\t", ";", "|", ","].into_iter().find(is_used);
        if separator.is_none() && !splits_quoted {
            return None;
        }
        let fields = fields(tokens, separator, splits_quoted);
        let column =
            |axis| fields.iter().position(|field| field.iter().any(|token| token.axis() == Some(axis)));
        let axes = [column(0)?, column(1)?];
        let has_numbers = tokens.iter().any(|token| token.number().is_some());
        (axes[0] != axes[1] && !has_numbers).then_some(Self {
            separator,
            splits_quoted,
            fields: fields.len(),
            axes,
            decimal_mark: None,
        })
    }

    fn read(&mut self, tokens: &[Token]) -> Reading {
        // A row that is pasted into one cell of a spreadsheet is saved with quotes round all of it.
        let is_one_cell = tokens.iter().all(|token| token.is_quoted);
        let fields = fields(tokens, self.separator, self.splits_quoted || is_one_cell);
        let [x, y] = self.axes.map(|column| self.number(fields.get(column)?));
        let is_within = fields.iter().skip(self.fields).all(|field| field.is_empty());
        if let (Some((x, x_mark)), Some((y, y_mark)), true) = (x, y, is_within) {
            // Where both marks are in use, one of them parts thousands.
            if [x_mark, y_mark]
                .into_iter()
                .flatten()
                .any(|mark| *self.decimal_mark.get_or_insert(mark) != mark)
            {
                return Err(DECIMAL_COMMA);
            }
            return Ok((vec![[x, y]], Label::None));
        }
        // What looked like a header may be prose, such as "x and y of the hero", or spaced another way.
        let (mut points, label) = read_plain(tokens, false)?;
        if self.separator.is_some() && self.fields > 2 && fields.len() > 1 {
            return Err("lineUnderHeader");
        }
        if self.axes[0] > self.axes[1] {
            points.iter_mut().for_each(|point| point.reverse());
        }
        Ok((points, label))
    }

    /// A field's number and its decimal mark. A comma is one in quotes, or where another mark separates fields.
    fn number(&self, field: &[Token]) -> Option<(f64, Option<char>)> {
        match field {
            [only] => Some((only.number()?, only.text.contains('.').then_some('.'))),
            [whole, Token { kind: Kind::TightComma, .. }, fraction] => {
                // Cells copied from an English spreadsheet come with tabs, and may have 1,042 in them.
                let may_be_thousands = self.separator != Some(";") && fraction.text.len() == 3;
                let number = format!("{}.{}", whole.text, fraction.text).parse().ok()?;
                (!may_be_thousands).then_some((number, Some(',')))
            }
            _ => None,
        }
    }
}

fn separates(token: &Token, separator: &str, splits_quoted: bool) -> bool {
    token.is(separator) && (splits_quoted || !token.is_quoted)
}

/// With no separator, spaces part the fields.
fn fields<'a>(tokens: &'a [Token<'a>], separator: Option<&str>, splits_quoted: bool) -> Vec<&'a [Token<'a>]> {
    match separator {
        Some(mark) => tokens.split(|token| separates(token, mark, splits_quoted)).collect(),
        None => tokens.chunks(1).collect(),
    }
}
