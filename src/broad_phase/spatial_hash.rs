//! A grid of the movers for searches, which chains them by the cell of their centre. It is built in one pass,
//! follows single moves, and takes about 16 bytes a mover.

use super::cells::Cells;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, SweptAabb, fast_min};
use crate::memory::{Fallible, OutOfMemory, TryGrow};
use crate::shape::PlacedShape;
use crate::store::{PAGE_SIZE, Store};

/// Past the end of any list of links.
const END: u32 = u32::MAX;
/// How many movers are looked at to choose the sizes.
const SAMPLES: usize = 16;
/// How many typical radii wide a cell may be, where movers lie far apart.
const SPARSEST: f64 = 16.0;
/// How much larger each level's movers may be than the last's.
const COARSER: f64 = 4.0;

#[derive(Clone, Copy)]
struct Link {
    centre: [f32; 2],
    next: u32,
}

impl Link {
    #[inline]
    fn centre(&self) -> DVec2 {
        DVec2::new(f64::from(self.centre[0]), f64::from(self.centre[1]))
    }

    /// Makes it the first of its cell's chain.
    #[inline]
    fn join(&mut self, index: usize, shape: &PlacedShape, cells: &Cells, heads: &mut [u32]) {
        let centre = shape.position + shape.posed.local_bounds.centre();
        self.centre = [centre.x as f32, centre.y as f32];
        self.next = std::mem::replace(&mut heads[cells.entry_at(self.centre())], index as u32);
    }
}

/// A class of size each, smallest first.
#[derive(Default)]
struct Levels {
    list: Vec<Cells>,
    /// The largest radius that the first takes.
    first_limit: f64,
}

impl Levels {
    /// Chooses cells about as wide as the space between movers, within limits that their sizes set.
    fn plan(&mut self, store: &Store) -> Fallible<Cells> {
        let pool = &store.pools[0];
        let (mut extent, mut roots, mut count) = (Aabb::EMPTY, 1e-3, 1e-3);
        for sample in 0..SAMPLES {
            // An odd step through the rows falls in with no pattern of adding.
            let place = sample * pool.pages.len() / SAMPLES * PAGE_SIZE + sample * 49 % PAGE_SIZE;
            if let Some((body, shape)) = store.get_on_layers(pool.slot_at(place), u32::MAX) {
                extent = extent.union(&shape.bounds());
                // Averaging roots keeps one boss from outweighing the bullets.
                (roots, count) = (roots + body.posed.radius.sqrt(), count + 1.0);
            }
        }
        let typical = (roots / count) * (roots / count);
        let spacing = (2.0 * extent.size().element_product() / pool.len as f64).sqrt();
        let cells = Cells::new(spacing.min(SPARSEST * typical).max(2.0 * typical), pool.len / 2);
        self.first_limit = 2.0 * typical;
        self.list.clear();
        self.list.try_push(cells).map(|()| cells)
    }

    fn admit(&mut self, radius: f64) -> Fallible<&Cells> {
        let (mut level, mut limit) = (0, self.first_limit);
        while radius > limit {
            (level, limit) = (level + 1, limit * COARSER);
            if level == self.list.len() {
                self.list.try_push(Cells::new(self.list[0].size.max(limit), self.list[0].entries()))?;
            }
        }
        let cells = &mut self.list[level];
        cells.largest_radius = cells.largest_radius.max(radius);
        Ok(cells)
    }
}

#[derive(Default)]
pub(super) struct SpatialHash {
    /// They all share one table.
    levels: Levels,
    /// The first link of each entry.
    heads: Vec<u32>,
    /// One for each row of the movers' pages. That of a mover that has gone since does no harm.
    links: Vec<[Link; PAGE_SIZE]>,
}

impl SpatialHash {
    /// Works out the movers' poses too.
    pub fn build(&mut self, store: &mut Store) -> Fallible {
        let Self { levels, heads, links } = self;
        let (first, pages) = (levels.plan(store)?, store.pools[0].pages.len());
        heads.try_resize(first.entries(), END)?;
        heads.fill(END);
        links.try_reserve_exact(pages.saturating_sub(links.len())).map_err(|_| OutOfMemory)?;
        while links.len() < pages {
            links.try_push([Link { centre: [0.0; 2], next: END }; PAGE_SIZE])?;
        }
        let (heads, mut largest) = (&mut heads[..=first.last_entry as usize], 0.0);
        for (rank, (&index, links)) in store.pools[0].pages.iter().zip(links).enumerate() {
            let page = &mut store.pages[index as usize];
            page.refresh_all(u32::MAX)?;
            page.try_each(u32::MAX, |row, body, position| {
                let (link, index, shape) =
                    (&mut links[row], rank * PAGE_SIZE + row, &body.posed.at(position));
                if body.posed.radius <= largest {
                    link.join(index, shape, &first, heads);
                } else {
                    link.join(index, shape, levels.admit(body.posed.radius)?, heads);
                    largest = levels.list[0].largest_radius;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Makes sure that a mover is found where it is now. It fails for one on a new page.
    pub fn follow(&mut self, store: &Store, slot: usize, shape: &PlacedShape) -> Fallible {
        let rank = store.pools[0].pages.partition_point(|&page| (page as usize) < slot / PAGE_SIZE);
        let (index, links) = (rank * PAGE_SIZE + slot % PAGE_SIZE, self.links.as_flattened_mut());
        let own = *links.get(index).ok_or(OutOfMemory)?;
        for cells in &self.levels.list {
            let mut next = &mut self.heads[cells.entry_at(own.centre())];
            while *next as usize != index && *next != END {
                let following = *next as usize;
                next = &mut links[following].next;
            }
            if *next != END {
                *next = own.next;
            }
        }
        links[index].join(index, shape, self.levels.admit(shape.posed.radius)?, &mut self.heads);
        Ok(())
    }

    /// Visits the slots that the beam may touch up to a time, cell by cell from its start, and some perhaps
    /// twice. `visit` gives the latest time that is still of interest. False if it gave up, as a scan would
    /// be quicker.
    pub fn along(
        &self,
        store: &Store,
        swept_aabb: &SweptAabb,
        mut max_time: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> bool {
        let (heads, links) = (&self.heads[..], self.links.as_flattened());
        let SweptAabb { start, motion, half, .. } = *swept_aabb;
        let (steps, speed) = (DVec2::ONE.copysign(motion), motion.abs());
        let mut cells_left = links.len() / 2;
        for cells in self.levels.list.iter().filter(|cells| cells.largest_radius > 0.0) {
            // A link's centre is rounded to 32 bits.
            let farthest = (start.abs() + speed + half).element_sum() + cells.largest_radius;
            let radius = cells.largest_radius + 2.0 * farthest * f64::from(f32::EPSILON);
            let (cells, reach) = (Cells { largest_radius: radius, ..*cells }, half + radius);
            let aside = half.x * speed.y + half.y * speed.x + radius * motion.length();
            let mut row = cells.line(start.y - reach.y * steps.y);
            while let Some([left, right]) = cells.span(swept_aabb, row, max_time) {
                // Columns are counted in the direction of the beam.
                let (first, last) = if steps.x > 0.0 { (left, right) } else { (-right, -left) };
                let (mut column, mut last) = (cells.line(first), cells.line(last));
                let (mut entry, step) = (cells.entry(column * steps.x, row) as u32, round_to_u32(steps.x));
                while column <= last {
                    let mut next = heads[(entry & cells.last_entry) as usize] as usize;
                    while let Some(link) = links.get(next) {
                        let offset = link.centre() - start;
                        if motion.perp_dot(offset).abs() <= aside
                            && let outside =
                                (offset - motion * (max_time * 0.5)).abs() - speed * (max_time * 0.5)
                            && outside.x <= reach.x
                            && outside.y <= reach.y
                        {
                            max_time = visit(store.pools[0].slot_at(next));
                            last = fast_min(
                                last,
                                cells.line((start.x + motion.x * max_time) * steps.x + reach.x),
                            );
                        }
                        next = link.next as usize;
                    }
                    (column, entry, cells_left) = (column + 1.0, entry.wrapping_add(step), cells_left - 1);
                    if cells_left == 0 {
                        return false;
                    }
                }
                row += steps.y;
            }
        }
        true
    }
}
