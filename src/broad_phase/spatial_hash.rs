//! A hierarchical spatial hash of the dynamic colliders, for queries by box, ray and cast.
//!
//! Each bucket is a linked list of the colliders whose centres lie in its cells. There is one level of cells
//! for each class of size, and all levels share one table. The hash is built in one pass, can follow single
//! moves, and takes about 16 bytes a collider.

use super::cell_layout::CellLayout;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, SweptAabb, fast_min};
use crate::memory::{Fallible, OutOfMemory, TryGrow};
use crate::shape::PlacedShape;
use crate::store::{PAGE_SIZE, Store};

/// Ends a list. It is not the index of any link.
const END: u32 = u32::MAX;
/// How many colliders are sampled to choose the size of the cells.
const SAMPLES: usize = 16;
/// The rows between one sample and the next. It is odd, so that colliders added in a repeating pattern do not
/// bias the sample.
const SAMPLE_STRIDE: usize = 49;
/// The width of the finest cells where colliders lie far apart, in typical radii.
const MAX_CELL_SIZE_IN_RADII: f64 = 16.0;
/// Each level takes radii up to this many times those of the level before.
const LEVEL_RATIO: f64 = 4.0;

/// One collider in a bucket's list.
#[derive(Clone, Copy)]
struct BucketLink {
    centre: [f32; 2],
    next: u32,
}

impl BucketLink {
    #[inline]
    fn centre(&self) -> DVec2 {
        DVec2::new(f64::from(self.centre[0]), f64::from(self.centre[1]))
    }

    /// Puts this link, which has the given index, at the front of the list for the shape's centre.
    #[inline]
    fn insert(&mut self, index: usize, shape: &PlacedShape, layout: &CellLayout, heads: &mut [u32]) {
        let centre = shape.position + shape.posed.local_bounds.centre();
        self.centre = [centre.x as f32, centre.y as f32];
        self.next = std::mem::replace(&mut heads[layout.bucket_at(self.centre())], index as u32);
    }
}

/// The cells of each class of size, finest first.
#[derive(Default)]
struct HashLevels {
    layouts: Vec<CellLayout>,
    /// The largest radius that belongs on the finest level.
    finest_max_radius: f64,
}

impl HashLevels {
    /// Starts again with only the finest level, and returns its layout. Its cells are about as wide as the
    /// space between colliders, but no narrower than a typical collider.
    fn reset(&mut self, store: &Store) -> Fallible<CellLayout> {
        let pool = &store.pools.dynamics;
        let mut extent = Aabb::EMPTY;
        // Neither starts at 0, in case every sampled slot is vacant.
        let (mut sum_of_roots, mut count) = (1e-3, 1e-3);
        for sample in 0..SAMPLES {
            let page = sample * pool.pages.len() / SAMPLES;
            let slot = pool.slot_at(page * PAGE_SIZE + sample * SAMPLE_STRIDE % PAGE_SIZE);
            if let Some((body, shape)) = store.get_on_layers(slot, u32::MAX) {
                extent = extent.union(&shape.bounds());
                // The mean of the roots keeps one boss from outweighing many bullets.
                sum_of_roots += body.posed.radius.sqrt();
                count += 1.0;
            }
        }
        let mean_root = sum_of_roots / count;
        let typical_radius = mean_root * mean_root;
        let spacing = (2.0 * extent.size().element_product() / pool.len as f64).sqrt();
        let cell_size = spacing.min(MAX_CELL_SIZE_IN_RADII * typical_radius).max(2.0 * typical_radius);
        let layout = CellLayout::new(cell_size, pool.len / 2);
        self.finest_max_radius = 2.0 * typical_radius;
        self.layouts.clear();
        self.layouts.try_push(layout)?;
        Ok(layout)
    }

    /// The level for a collider of this radius. Adds the level if it is missing, and records the radius in
    /// it.
    fn level_for(&mut self, radius: f64) -> Fallible<&CellLayout> {
        let finest = self.layouts[0];
        let mut level = 0;
        let mut limit = self.finest_max_radius;
        while radius > limit {
            level += 1;
            limit *= LEVEL_RATIO;
            if level == self.layouts.len() {
                self.layouts.try_push(CellLayout::new(finest.cell_size.max(limit), finest.bucket_count()))?;
            }
        }
        let layout = &mut self.layouts[level];
        layout.max_radius = layout.max_radius.max(radius);
        Ok(layout)
    }
}

#[derive(Default)]
pub(super) struct SpatialHash {
    levels: HashLevels,
    /// The index of each bucket's first link.
    heads: Vec<u32>,
    /// A link for each row of the dynamic pages. Links of removed colliders remain, and queries skip them.
    links: Vec<[BucketLink; PAGE_SIZE]>,
}

impl SpatialHash {
    /// Indexes every active dynamic collider, and refreshes its pose.
    pub fn build(&mut self, store: &mut Store) -> Fallible {
        let Self { levels, heads, links } = self;
        let finest = levels.reset(store)?;
        heads.try_resize(finest.bucket_count(), END)?;
        heads.fill(END);
        let pages = &store.pools.dynamics.pages;
        links.try_reserve_exact(pages.len().saturating_sub(links.len())).map_err(|_| OutOfMemory)?;
        while links.len() < pages.len() {
            links.try_push([BucketLink { centre: [0.0; 2], next: END }; PAGE_SIZE])?;
        }
        // Most colliders are no larger than one that is on the finest level already.
        let mut finest_radius = 0.0;
        for (rank, (&page, links)) in pages.iter().zip(links).enumerate() {
            let page = &mut store.pages[page as usize];
            page.refresh_all(u32::MAX)?;
            page.try_each(u32::MAX, |row, body, position| {
                let index = rank * PAGE_SIZE + row;
                let shape = body.posed.at(position);
                if body.posed.radius <= finest_radius {
                    links[row].insert(index, &shape, &finest, heads);
                } else {
                    links[row].insert(index, &shape, levels.level_for(body.posed.radius)?, heads);
                    finest_radius = levels.layouts[0].max_radius;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Moves a collider's link to the bucket of its new place. Fails if its page is newer than the hash.
    pub fn update(&mut self, store: &Store, slot: usize, shape: &PlacedShape) -> Fallible {
        let index = store.index_in_pool(slot);
        let links = self.links.as_flattened_mut();
        let old = *links.get(index).ok_or(OutOfMemory)?;
        // A link does not record its level, so it is looked for on each.
        for layout in &self.levels.layouts {
            let mut next = &mut self.heads[layout.bucket_at(old.centre())];
            while *next as usize != index && *next != END {
                let following = *next as usize;
                next = &mut links[following].next;
            }
            if *next != END {
                *next = old.next;
            }
        }
        links[index].insert(index, shape, self.levels.level_for(shape.posed.radius)?, &mut self.heads);
        Ok(())
    }

    /// Visits the slots that the swept box may touch by `max_time`, cell by cell from its start. A slot may
    /// be visited twice. `visit` returns the latest time that is still of interest.
    ///
    /// Returns false if it gave up, because the sweep covers so many cells that a scan is quicker.
    pub fn visit_along(
        &self,
        store: &Store,
        swept_aabb: &SweptAabb,
        mut max_time: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> bool {
        let (heads, links) = (&self.heads[..], self.links.as_flattened());
        let SweptAabb { start, motion, half, .. } = *swept_aabb;
        let signs = DVec2::ONE.copysign(motion);
        let travel = motion.abs();
        let mut cells_left = links.len() / 2;
        for layout in self.levels.layouts.iter().filter(|layout| layout.max_radius > 0.0) {
            // The radius allows for a link's centre being rounded to 32 bits.
            let max_coordinate = (start.abs() + travel + half).element_sum() + layout.max_radius;
            let radius = layout.max_radius + 2.0 * max_coordinate * f64::from(f32::EPSILON);
            let layout = layout.with_max_radius(radius);
            let reach = half + radius;
            let max_cross = half.x * travel.y + half.y * travel.x + radius * motion.length();
            // A separating axis test: across the motion, and then along x and y.
            let may_touch = |centre: DVec2, max_time: f64| {
                let offset = centre - start;
                motion.perp_dot(offset).abs() <= max_cross && {
                    let gap = (offset - motion * (max_time * 0.5)).abs() - travel * (max_time * 0.5);
                    gap.x <= reach.x && gap.y <= reach.y
                }
            };
            let mut row = layout.cell_index(start.y - reach.y * signs.y);
            while let Some([left, right]) = layout.x_range_in_row(swept_aabb, row, max_time) {
                // For a sweep to the left, x is mirrored, so that columns always count up.
                let (first_x, last_x) = if signs.x > 0.0 { (left, right) } else { (-right, -left) };
                let mut column = layout.cell_index(first_x);
                let mut last_column = layout.cell_index(last_x);
                let mut bucket = layout.bucket(column * signs.x, row) as u32;
                while column <= last_column {
                    let mut index = heads[(bucket & layout.bucket_mask) as usize] as usize;
                    while let Some(link) = links.get(index) {
                        if may_touch(link.centre(), max_time) {
                            max_time = visit(store.pools.dynamics.slot_at(index));
                            let last_x = (start.x + motion.x * max_time) * signs.x + reach.x;
                            last_column = fast_min(last_column, layout.cell_index(last_x));
                        }
                        index = link.next as usize;
                    }
                    column += 1.0;
                    bucket = bucket.wrapping_add(round_to_u32(signs.x));
                    cells_left -= 1;
                    if cells_left == 0 {
                        return false;
                    }
                }
                row += signs.y;
            }
        }
        true
    }

    /// Panics unless each active dynamic collider is linked once, in the bucket of its centre on a level that
    /// allows for its radius.
    #[cfg(test)]
    pub fn check_invariants(&self, store: &Store) {
        let links = self.links.as_flattened();
        let mut buckets = vec![None; links.len()];
        for (bucket, &head) in self.heads.iter().enumerate() {
            let mut index = head as usize;
            while let Some(link) = links.get(index) {
                assert_eq!(buckets[index].replace(bucket), None, "link {index} is reached twice");
                index = link.next as usize;
            }
        }
        for slot in store.pools.dynamics.slots() {
            let Some((body, shape)) = store.get_on_layers(slot, u32::MAX) else { continue };
            let index = store.index_in_pool(slot);
            let centre = (shape.position + body.posed.local_bounds.centre()).as_vec2().as_dvec2();
            assert_eq!(links[index].centre(), centre, "slot {slot} has moved");
            let is_on = |layout: &CellLayout| {
                body.posed.radius <= layout.max_radius && buckets[index] == Some(layout.bucket_at(centre))
            };
            assert!(self.levels.layouts.iter().any(is_on), "slot {slot} is on no level");
        }
    }
}
