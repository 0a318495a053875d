//! Puts values that only CSS allows into the forms of SVG's attributes.

use std::collections::HashMap;

use cssparser::Token;
use svgtypes::{Length, LengthUnit};

use super::css::replace_tokens;

/// Variables can name each other, and double at each step.
const MAX_SUBSTITUTIONS: usize = 256;
const MAX_LENGTH: usize = 1 << 16;

pub(super) type Variables = HashMap<String, String>;

/// `None` if a variable has no value and no fallback.
pub(super) fn substitute(value: &str, variables: &Variables) -> Option<String> {
    let mut value = value.to_string();
    let mut count = 0;
    while value.contains("var(") {
        let count_before = count;
        let substituted = replace_tokens(&value, |token, source| {
            let is_call = matches!(token, Token::Function(name) if *name == "var");
            count += usize::from(is_call);
            value_of(source, variables).filter(|_| is_call && count <= MAX_SUBSTITUTIONS).map(String::from)
        });
        if count == count_before {
            break;
        }
        if substituted == value || substituted.len() > MAX_LENGTH {
            return None;
        }
        value = substituted;
    }
    Some(value)
}

/// What `var(--name)` or `var(--name, fallback)` stands for.
fn value_of<'a>(call: &'a str, variables: &'a Variables) -> Option<&'a str> {
    let arguments = call.strip_prefix("var(")?.strip_suffix(')')?;
    let (name, fallback) =
        arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
    let found = variables.get(name.trim()).map(String::as_str).or(fallback)?;
    (found.len() <= MAX_LENGTH).then(|| found.trim())
}

/// Writes each length in `rem` in pixels.
pub(super) fn without_rems(value: &str, root_font_size: f64) -> String {
    replace_tokens(value, |token, source| match token {
        // The token holds its number as an f32, so the source is parsed again.
        Token::Dimension { .. } => {
            Some(format!("{}px", source.strip_suffix("rem")?.parse::<f64>().ok()? * root_font_size))
        }
        _ => None,
    })
}

/// `whole` is what a percentage is of.
pub(super) fn pixels(length: &str, whole: Option<f64>) -> Option<f64> {
    let Length { number, unit } = length.trim().parse().ok()?;
    let unit = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 16.0,
        LengthUnit::Percent => whole? / 100.0,
        LengthUnit::Em | LengthUnit::Ex => return None,
    };
    Some(number * unit)
}

/// A valid length that depends on the window or the font, or that is calculated.
pub(super) fn is_unsupported_length(length: &str) -> bool {
    const UNITS: [&str; 8] = ["vw", "vh", "vmin", "vmax", "ch", "lh", "q", "Q"];
    ["calc(", "min(", "max(", "clamp("].iter().any(|function| length.starts_with(function))
        || UNITS
            .iter()
            .any(|unit| length.strip_suffix(unit).is_some_and(|number| number.parse::<f64>().is_ok()))
}

/// A list of CSS transform functions as a `transform` attribute. `view` is what percentages are of.
pub(super) fn transform(functions: &str, view: Option<[f64; 2]>) -> Option<String> {
    let along = |axis: usize, length| pixels(length, view.map(|view| view[axis]));
    let mut attribute = String::new();
    for function in functions.split_inclusive(')') {
        let (name, arguments) = function.strip_suffix(')')?.split_once('(')?;
        let arguments: Vec<_> = arguments.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        let [a, b, c, d, e, f] = match (name.trim().to_ascii_lowercase().as_str(), &arguments[..]) {
            ("translate" | "translatex", &[x]) => [1.0, 0.0, 0.0, 1.0, along(0, x)?, 0.0],
            ("translatey", &[y]) => [1.0, 0.0, 0.0, 1.0, 0.0, along(1, y)?],
            ("translate" | "translate3d", &[x, y, ..]) => [1.0, 0.0, 0.0, 1.0, along(0, x)?, along(1, y)?],
            ("translatez" | "scalez", _) => continue,
            ("scale", &[both]) => [factor(both)?, 0.0, 0.0, factor(both)?, 0.0, 0.0],
            ("scale" | "scale3d", &[x, y, ..]) => [factor(x)?, 0.0, 0.0, factor(y)?, 0.0, 0.0],
            ("scalex", &[x]) => [factor(x)?, 0.0, 0.0, 1.0, 0.0, 0.0],
            ("scaley", &[y]) => [1.0, 0.0, 0.0, factor(y)?, 0.0, 0.0],
            ("rotate" | "rotatez", &[angle]) => {
                let (sin, cos) = radians(angle)?.sin_cos();
                [cos, sin, -sin, cos, 0.0, 0.0]
            }
            ("skew" | "skewx", &[x]) => [1.0, 0.0, radians(x)?.tan(), 1.0, 0.0, 0.0],
            ("skewy", &[y]) => [1.0, radians(y)?.tan(), 0.0, 1.0, 0.0, 0.0],
            ("skew", &[x, y]) => [1.0, radians(y)?.tan(), radians(x)?.tan(), 1.0, 0.0, 0.0],
            ("matrix", numbers) => numbers
                .iter()
                .map(|number| number.parse().ok())
                .collect::<Option<Vec<_>>>()?
                .try_into()
                .ok()?,
            _ => return None,
        };
        attribute += &format!("matrix({a} {b} {c} {d} {e} {f}) ");
    }
    Some(attribute)
}

fn factor(text: &str) -> Option<f64> {
    text.strip_suffix('%')
        .map_or_else(|| text.parse().ok(), |percent| Some(percent.parse::<f64>().ok()? / 100.0))
}

fn radians(angle: &str) -> Option<f64> {
    Some(angle.parse::<svgtypes::Angle>().ok()?.to_degrees().to_radians())
}
