//! Points written as JSON or JavaScript, with or without the statement round them.

use super::tokens::{Kind, Text, Token};
use crate::outline::{Part, Ring};
use crate::problem::Result;

const MAX_DEPTH: usize = 16;

enum Value<'a> {
    Number(f64),
    Word(&'a str),
    /// The items between brackets, and the line that it starts on.
    Group(Vec<Item<'a>>, usize),
}

struct Item<'a> {
    key: Option<Token<'a>>,
    value: Value<'a>,
}

/// Where a literal starts. `[px]` in a header is none, nor is `[42, 8]` after a row's number.
pub(super) fn start(tokens: &[Token]) -> Option<usize> {
    let start = (0..tokens.len()).find(|&i| {
        let mut inside = tokens[i + 1..].iter().filter(|token| !token.is("\n\t"));
        tokens[i].is("[{")
            && match inside.next().map(|token| token.kind) {
                Some(Kind::Word(_)) => inside.next().is_none_or(|token| !token.is("]}")),
                Some(Kind::Mark(']' | '}')) => false,
                _ => true,
            }
    })?;
    let mut before = tokens[..start].iter().rev().take_while(|token| !token.is("\n"));
    before.all(|token| token.number().is_none()).then_some(start)
}

pub(super) fn read(text: &Text, tokens: &[Token]) -> Result<Part> {
    let line = tokens[0].line;
    let tokens: Vec<_> = tokens.iter().copied().filter(|token| !token.is("\n\t")).collect();
    let mut parser = Parser { text, rest: &tokens };
    let mut items = Vec::new();
    while parser.rest.first().is_some_and(|token| token.is("[{")) {
        items.push(Item { key: None, value: parser.value(0, line)? });
        while parser.skip(",;") {}
    }
    if let Some(stray) = parser.rest.iter().find(|token| token.number().is_some()) {
        return Err(text.fault(stray.line, "lineAfterList"));
    }
    parser.polygon(&Value::Group(items, line))
}

struct Parser<'a, 'b> {
    text: &'b Text,
    rest: &'b [Token<'a>],
}

impl<'a> Parser<'a, '_> {
    fn skip(&mut self, marks: &str) -> bool {
        let found = self.rest.first().is_some_and(|token| token.is(marks));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// `opened` is the line of the bracket that the value is in.
    fn value(&mut self, depth: usize, opened: usize) -> Result<Value<'a>> {
        let Some((token, rest)) = self.rest.split_first() else {
            return Err(self.text.fault(opened, "lineNeverClosed"));
        };
        self.rest = rest;
        let closer = match token.kind {
            Kind::Number(number) => return Ok(Value::Number(number)),
            _ if depth > MAX_DEPTH => {
                return Err(self.text.fault(token.line, "lineTooDeep"));
            }
            Kind::Word(word) => return self.after_word(word, depth, opened),
            Kind::Mark('[') => "]",
            Kind::Mark('{') => "}",
            Kind::Mark('(') => ")",
            _ => return Err(self.text.fault(token.line, "lineStrayMark")),
        };
        let mut items = Vec::new();
        while !self.skip(closer) {
            let key = match self.rest {
                [key @ Token { kind: Kind::Word(_), .. }, mark, rest @ ..] if mark.is(":=") => {
                    self.rest = rest;
                    Some(*key)
                }
                _ => None,
            };
            items.push(Item { key, value: self.value(depth + 1, token.line)? });
            self.skip(",;");
        }
        Ok(Value::Group(items, token.line))
    }

    /// A call such as `new Point(42, 8)` or `cc.v2(42, 8)` stands for its arguments.
    fn after_word(&mut self, word: &'a str, depth: usize, opened: usize) -> Result<Value<'a>> {
        let name =
            self.rest.iter().take_while(|token| matches!(token.kind, Kind::Word(_) | Kind::Mark('.' | '-')));
        let is_key = |at: usize| self.rest.get(at).is_some_and(|token| token.is(":="));
        let length = name.count();
        self.rest = &self.rest[if is_key(length) { length.saturating_sub(1) } else { length }..];
        match self.rest.first() {
            Some(token) if token.is("(") => self.value(depth, opened),
            _ => Ok(Value::Word(word)),
        }
    }

    /// Unwraps `{ hero: { points: [...] } }` and the like, down to the one list in it.
    fn polygon(&self, value: &Value) -> Result<Part> {
        let Value::Group(items, line) = value else {
            return Ok(Part { points: Vec::new(), holes: Vec::new() });
        };
        let named = |name| items.iter().find(|item| item.key.is_some_and(|key| key.kind == Kind::Word(name)));
        if let Some(Item { value: Value::Word(kind), .. }) = named("type")
            && !kind.eq_ignore_ascii_case("polygon")
        {
            return Err(self.text.fault(*line, "lineNotPolygon"));
        }
        if let Some(points) = named("points") {
            let holes = match named("holes") {
                Some(Item { value: Value::Group(holes, line), .. }) => {
                    holes.iter().map(|hole| self.ring(&hole.value, *line)).collect::<Result<_>>()?
                }
                _ => Vec::new(),
            };
            return Ok(Part { points: self.ring(&points.value, *line)?, holes });
        }
        let is_keyed = items.iter().any(|item| item.key.is_some());
        let mut groups = items.iter().filter(|item| matches!(item.value, Value::Group(..)));
        match (groups.next(), groups.next()) {
            (Some(only), None) if (is_keyed || items.len() == 1) && as_point(&only.value).is_none() => {
                self.polygon(&only.value)
            }
            _ => Ok(Part { points: self.ring(value, *line)?, holes: Vec::new() }),
        }
    }

    fn ring(&self, value: &Value, outer_line: usize) -> Result<Ring> {
        let not_points = |line| self.text.fault(line, "lineNotPoints");
        let Value::Group(items, line) = value else { return Err(not_points(outer_line)) };
        if let Some(numbers) = items.iter().map(plain_number).collect::<Option<Vec<_>>>() {
            let (pairs, odd) = numbers.as_chunks();
            return if odd.is_empty() {
                Ok(pairs.to_vec())
            } else {
                Err(self.text.fault(*line, "lineOddCount"))
            };
        }
        let point = |item: &Item| {
            as_point(&item.value).ok_or_else(|| match item.value {
                Value::Group(_, line) => not_points(line),
                _ => not_points(*line),
            })
        };
        items.iter().map(point).collect()
    }
}

fn plain_number(item: &Item) -> Option<f64> {
    match item {
        Item { key: None, value: Value::Number(number) } => Some(*number),
        _ => None,
    }
}

fn as_point(value: &Value) -> Option<[f64; 2]> {
    let Value::Group(items, _) = value else { return None };
    if let [x, y] = &items[..]
        && let (Some(x), Some(y)) = (plain_number(x), plain_number(y))
    {
        return Some([x, y]);
    }
    let mut point = [None; 2];
    for item in items {
        match (item.key?.axis(), &item.value) {
            (None, _) => {}
            (Some(axis), Value::Number(number)) if point[axis].is_none() => point[axis] = Some(*number),
            _ => return None,
        }
    }
    Some([point[0]?, point[1]?])
}
