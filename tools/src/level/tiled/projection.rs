//! Where Tiled shows a cell or an object, for each orientation of a map.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::super::figure::Form;
use crate::data::{Data, bad_field};
use crate::problem::Result;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orientation {
    Orthogonal,
    Oblique {
        skew: Vec2,
    },
    /// `origin` is the x of the top corner of the first cell.
    Isometric {
        origin: f64,
    },
    /// Hexagons, or diamonds if `side` is 0. Every other row is shifted, or every other column.
    Staggered {
        side: f64,
        by_column: bool,
        shifts_even: bool,
        turns_by_sixths: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub orientation: Orientation,
    /// As the map states it.
    pub tile: Size,
}

impl Projection {
    pub fn of(map: &Data) -> Result<Self> {
        let side = |key| map.number(key).ok().filter(|&side| side > 0.0).ok_or_else(|| bad_field(key));
        let tile = Size::new(side("tilewidth")?, side("tileheight")?);
        let orientation = match map.text("orientation") {
            "orthogonal" => Orientation::Orthogonal,
            "oblique" => Orientation::Oblique {
                skew: Vec2::new(map.number_or("skewx", 0.0)?, map.number_or("skewy", 0.0)?),
            },
            "isometric" => return Ok(Self::isometric(tile, map.number("height")?)),
            kind @ ("staggered" | "hexagonal") => Orientation::Staggered {
                side: if kind == "hexagonal" { map.number_or("hexsidelength", 0.0)? } else { 0.0 },
                by_column: map.text("staggeraxis") == "x",
                shifts_even: map.text("staggerindex") == "even",
                turns_by_sixths: kind == "hexagonal",
            },
            _ => return Err(bad_field("orientation")),
        };
        Ok(Self { orientation, tile })
    }

    pub fn isometric(tile: Size, rows: f64) -> Self {
        Self { orientation: Orientation::Isometric { origin: (rows * tile.width / 2.0).floor() }, tile }
    }

    pub fn turns_by_sixths(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered { turns_by_sixths: true, .. })
    }

    /// From the coordinates of objects to pixels.
    pub fn objects(&self) -> Affine {
        let Size { width, height } = self.tile;
        match self.orientation {
            Orientation::Oblique { skew } => {
                Affine::new([1.0, skew.y / width, skew.x / height, 1.0, 0.0, 0.0])
            }
            Orientation::Isometric { origin } => {
                let across = width / height / 2.0;
                Affine::new([across, 0.5, -across, 0.5, origin, 0.0])
            }
            _ => Affine::IDENTITY,
        }
    }

    /// How far a hexagon's slanting sides reach in x and y, and the lengths of its level and upright ones.
    fn hexagon(&self) -> Option<(Vec2, Vec2)> {
        let Orientation::Staggered { side, by_column, .. } = self.orientation else { return None };
        let sides = if by_column { Vec2::new(side, 0.0) } else { Vec2::new(0.0, side) };
        Some((((self.tile.to_vec2() - sides) / 2.0).trunc(), sides))
    }

    /// The step of a square grid that has a place for every cell. An oblique map has none.
    pub fn pitch(&self) -> Option<Vec2> {
        match self.orientation {
            Orientation::Orthogonal => Some(self.tile.to_vec2()),
            Orientation::Oblique { .. } => None,
            Orientation::Isometric { .. } => Some(self.tile.to_vec2() / 2.0),
            Orientation::Staggered { .. } => self.hexagon().map(|(slant, sides)| slant + sides),
        }
    }

    /// A cell's place in that grid.
    pub fn place(&self, [x, y]: [i64; 2]) -> [i64; 2] {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique { .. } => [x, y],
            Orientation::Isometric { .. } => [x - y, x + y],
            Orientation::Staggered { by_column: true, shifts_even, .. } => {
                [x, 2 * y + ((x & 1) ^ i64::from(shifts_even))]
            }
            Orientation::Staggered { shifts_even, .. } => [2 * x + ((y & 1) ^ i64::from(shifts_even)), y],
        }
    }

    /// The top-left corner of a place, in pixels.
    pub fn corner(&self, [x, y]: [i64; 2]) -> Point {
        let pitch = self.pitch().unwrap_or(self.tile.to_vec2());
        let corner = Point::new(x as f64 * pitch.x, y as f64 * pitch.y);
        match self.orientation {
            Orientation::Oblique { .. } => self.objects() * corner,
            Orientation::Isometric { origin } => corner + (origin - pitch.x, 0.0),
            _ => corner,
        }
    }

    /// From that corner, where the bottom-left corner of a tile's picture goes.
    pub fn foot(&self) -> Point {
        match self.orientation {
            Orientation::Oblique { skew } => Point::new(skew.x, self.tile.height),
            _ => Point::new(
                0.0,
                self.hexagon().map_or(self.tile.height, |(slant, sides)| 2.0 * slant.y + sides.y),
            ),
        }
    }

    /// From that corner, the cell itself.
    pub fn cell(&self) -> Form {
        let Size { width, height } = self.tile;
        let (near, sides) = match self.orientation {
            Orientation::Orthogonal => return Form::Rect(Rect::new(0.0, 0.0, width, height)),
            Orientation::Oblique { .. } => {
                let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
                return Form::Polygon(corners.map(|corner| self.objects() * Point::from(corner)).into());
            }
            _ => self.hexagon().unwrap_or((self.tile.to_vec2() / 2.0, Vec2::ZERO)),
        };
        let (far, end) = (near + sides, 2.0 * near + sides);
        let top = [(0.0, near.y), (near.x, 0.0), (far.x, 0.0), (end.x, near.y)];
        let bottom = [(end.x, far.y), (far.x, end.y), (near.x, end.y), (0.0, far.y)];
        let mut corners: Vec<_> = top.into_iter().chain(bottom).map(Point::from).collect();
        corners.dedup();
        corners.pop_if(|last| last.y == near.y);
        Form::Polygon(corners)
    }
}
