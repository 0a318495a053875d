//! Answers whether a triangle has any point in it, while points are being taken away.

use super::smooth::{Half, turn};

pub(super) struct PointGrid {
    /// A cell is `1 << shift` half pixels wide.
    shift: u32,
    columns: usize,
    /// Each cell's live points are `members[start..end]`.
    cells: Vec<(u32, u32)>,
    members: Vec<Half>,
}

impl PointGrid {
    /// The points must all differ.
    pub fn new(points: &[Half]) -> Self {
        let right = points.iter().map(|p| p.x).max().unwrap_or(0) as usize;
        let bottom = points.iter().map(|p| p.y).max().unwrap_or(0) as usize;
        // About one cell for each point.
        let shift = ((right * bottom / points.len().max(1)).max(1).ilog2() / 2 + 1).clamp(3, 7);
        let columns = (right >> shift) + 1;
        let cells = vec![(0, 0); columns * ((bottom >> shift) + 1)];
        let mut grid = Self { shift, columns, cells, members: points.to_vec() };
        for &point in points {
            grid.cell(point).1 += 1;
        }
        let mut start = 0;
        for cell in &mut grid.cells {
            let count = cell.1;
            *cell = (start, start);
            start += count;
        }
        for &point in points {
            let slot = grid.cell(point).1;
            grid.cell(point).1 += 1;
            grid.members[slot as usize] = point;
        }
        grid
    }

    fn cell(&mut self, point: Half) -> &mut (u32, u32) {
        &mut self.cells[(point.y >> self.shift) as usize * self.columns + (point.x >> self.shift) as usize]
    }

    pub fn remove(&mut self, point: Half) {
        let (start, end) = *self.cell(point);
        let live = &mut self.members[start as usize..end as usize];
        if let Some(slot) = live.iter().position(|&member| member == point) {
            live[slot] = live[live.len() - 1];
            self.cell(point).1 -= 1;
        }
    }

    /// A point other than the corners that lies in the triangle or on its sides.
    pub fn point_in(&self, [a, b, c]: [Half; 3]) -> Option<Half> {
        let (left, right) = (a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x));
        let (top, bottom) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let holds = |p: Half| {
            let sides = [turn(a, b, p), turn(b, c, p), turn(c, a, p)];
            (sides.iter().all(|&side| side >= 0) || sides.iter().all(|&side| side <= 0))
                && (left..=right).contains(&p.x)
                && (top..=bottom).contains(&p.y)
                && ![a, b, c].contains(&p)
        };
        let is_narrow = (right >> self.shift) - (left >> self.shift) < 3;
        (top >> self.shift..=bottom >> self.shift).find_map(|row| {
            let (from, to) = if is_narrow {
                (left, right)
            } else {
                let (from, to) = span([a, b, c], row << self.shift, (row + 1) << self.shift);
                (from.max(left), to.min(right))
            };
            (from >> self.shift..=to >> self.shift).find_map(|column| {
                let (start, end) = self.cells[row as usize * self.columns + column as usize];
                self.members[start as usize..end as usize].iter().copied().find(|&p| holds(p))
            })
        })
    }
}

/// Bounds on x for the part of a triangle between two heights.
fn span([a, b, c]: [Half; 3], top: i32, bottom: i32) -> (i32, i32) {
    let (mut from, mut to) = (i32::MAX, i32::MIN);
    for (p, q) in [(a, b), (b, c), (c, a)] {
        if p.y.max(q.y) < top || p.y.min(q.y) > bottom {
            continue;
        }
        for end in [p, q] {
            let y = end.y.clamp(top, bottom);
            let x = if y == end.y { end.x } else { p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y) };
            (from, to) = (from.min(x - 1), to.max(x + 1));
        }
    }
    (from, to)
}
