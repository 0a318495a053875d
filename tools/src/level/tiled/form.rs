//! The outline of an object, on a map or in a tile's collision editor.

use kurbo::{Affine, Point, Rect, Size};

use super::super::figure::Form;
use crate::data::{Data, bad_field};
use crate::problem::Result;

/// An object, and then the template that it takes the rest from.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub [&'a Data; 2]);

impl<'a> Fields<'a> {
    pub fn owner(self, key: &str) -> &'a Data {
        self.0[usize::from(!self.0[0].has(key))]
    }

    pub fn number(self, key: &str) -> Result<f64> {
        self.owner(key).number_or(key, 0.0)
    }

    pub fn size(self) -> Result<Size> {
        Ok(Size::new(self.number("width")?, self.number("height")?))
    }

    pub fn position(self) -> Result<Point> {
        Ok(Point::new(self.number("x")?, self.number("y")?))
    }

    /// Which kind of object it is, and the value under that key.
    fn kind(self) -> (&'static str, &'a Data) {
        const KINDS: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
        let mut all = self.0.into_iter().flat_map(|owner| KINDS.map(|kind| (kind, owner.get(kind))));
        all.find(|(_, value)| !matches!(value, Data::Null | Data::Flag(false))).unwrap_or(("", &Data::Null))
    }

    pub fn is_text(self) -> bool {
        self.kind().0 == "text"
    }

    /// From its own position, before any turn. A point has none.
    pub fn form(self) -> Result<Option<Form>> {
        let bounds = self.size()?.to_rect().abs();
        Ok(Some(match self.kind() {
            ("polygon", points) => Form::Polygon(corners(points).ok_or_else(|| bad_field("polygon"))?),
            ("polyline", points) => Form::Polyline(corners(points).ok_or_else(|| bad_field("polyline"))?),
            (kind, _) if kind == "point" || bounds == Rect::ZERO => return Ok(None),
            ("ellipse", _) => Form::Ellipse(bounds),
            ("capsule", _) => Form::Capsule(bounds),
            _ => Form::Rect(bounds),
        }))
    }
}

/// The part of a projection that shapes an object. Its turn comes after, about its position on screen.
pub(super) fn shaping(projection: Affine) -> Affine {
    projection.with_translation(kurbo::Vec2::ZERO)
}

fn corners(points: &Data) -> Option<Vec<Point>> {
    if let Data::List(points) = points {
        return points
            .iter()
            .map(|point| Some(Point::new(point.get("x").as_number()?, point.get("y").as_number()?)))
            .collect();
    }
    let numbers = points.as_numbers()?;
    let (pairs, odd) = numbers.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|&[x, y]| Point::new(x, y)).collect())
}
