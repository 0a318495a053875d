//! Finds a blocked region round a given translation. It tries the cache, then pairs of edges that cross or
//! come too near, then the shadow of a wall, and last a point of one part that is deep inside another.

use super::blocked_region::{BlockedRegion, EdgeChain};
use super::budget::{self, Budget};
use super::features::{DualTreeWalk, Feature, FeatureTree};
use super::line_of_sight::ShadowSource;
use super::region_cache::RegionCache;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, BoxTree, Segment};
use crate::query::closed_form::boxes::minkowski_difference;
use crate::query::general::nearest::nearest_edge;
use crate::query::general::point::{Location, locate};
use crate::shape::{Parts, PlacedPart, PlacedShape};

/// How many pairs of edge chains one look-up may try.
const MAX_CHAIN_TRIES: usize = 8;

/// A point that is fewer pixels deep than this in an area gives a region too small to be worth a jump.
const MIN_INTERIOR_DEPTH: f64 = 0.1;

/// The input of one round of the search.
pub(super) struct SearchScene<'a> {
    pub mover: &'a PlacedShape<'a>,
    pub obstacles: &'a [PlacedPart<'a>],
    pub obstacle_tree: BoxTree,
    /// The mover's features, and then the obstacles'.
    pub features: &'a [FeatureTree; 2],
    pub shadows: Option<&'a dyn ShadowSource>,
    pub budget: &'a Budget,
}

impl SearchScene<'_> {
    /// Whether any part of the mover at this position and any obstacle have touching boxes and pass the test.
    pub fn any_pair(&self, position: DVec2, test: &mut dyn FnMut(&PlacedPart, &PlacedPart) -> bool) -> bool {
        let moved = self.mover.at(position);
        self.obstacle_tree.near(&moved.bounds()).any(|index| {
            let obstacle = &self.obstacles[index];
            self.budget.spend(2 * budget::STEP);
            moved.any_near(&obstacle.bounds, &mut |part| {
                self.budget.spend(3 * budget::STEP);
                test(part, obstacle)
            })
        })
    }
}

/// The disc of translations that a region must contain.
#[derive(Clone, Copy)]
struct RegionQuery {
    shift: DVec2,
    margin: f64,
}

impl RegionQuery {
    /// The walk asks about single points, and the raster about whole cells.
    fn is_point(self) -> bool {
        self.margin < MARGIN
    }

    fn fits_in(self, region: &BlockedRegion) -> bool {
        region.depth(self.shift) > self.margin
    }

    /// The region, if it contains the disc.
    fn accept(self, region: BlockedRegion) -> Option<BlockedRegion> {
        self.fits_in(&region).then_some(region)
    }
}

pub(super) struct RegionFinder<'a> {
    scene: &'a SearchScene<'a>,
    pub cache: RegionCache,
    /// The work that the last walk of the feature trees took.
    pub last_walk_cost: usize,
    /// The two features that gave the last region. The next two are often near them.
    last_pair: Option<[usize; 2]>,
}

impl<'a> RegionFinder<'a> {
    pub fn new(scene: &'a SearchScene<'a>) -> Self {
        Self { scene, cache: RegionCache::default(), last_walk_cost: 0, last_pair: None }
    }

    /// A blocked region that contains every translation within `margin` of `shift`. `None` does not mean that
    /// the translation is free.
    pub fn find(&mut self, shift: DVec2, margin: f64) -> Option<BlockedRegion> {
        let budget = self.scene.budget;
        if let Some(region) = self.cache.find(shift, margin, budget) {
            return Some(region);
        }
        let query = RegionQuery { shift, margin };
        let spent_before = budget.spent();
        let region = self.find_among_features(query);
        self.last_walk_cost = budget.spent() - spent_before;
        let region = region
            .or_else(|| self.scene.shadows?.find_shadow(shift, margin, budget))
            .or_else(|| self.find_among_parts(query))?;
        // With no memory to cache the region, the search is only slower.
        let _ = self.cache.insert(region, shift);
        Some(region)
    }

    fn find_among_features(&mut self, query: RegionQuery) -> Option<BlockedRegion> {
        let SearchScene { features, budget, .. } = self.scene;
        let hint = self.last_pair;
        let mut chain_tries = 0;
        let mut region = None;
        let test = &mut |moving: &Feature, fixed: &Feature| {
            let Some(found) = self.region_of_edges(moving, fixed, query, &mut chain_tries) else {
                return false;
            };
            region = Some(found);
            self.last_pair = Some([moving.index as usize, fixed.index as usize]);
            true
        };
        DualTreeWalk { features, shifts: Aabb::at(query.shift), convolution_filter: None, test, budget }
            .any(hint);
        region
    }

    /// The region in which two edges cross, or are nearer than the sum of their radii.
    fn region_of_edges(
        &self,
        moving: &Feature,
        fixed: &Feature,
        query: RegionQuery,
        chain_tries: &mut usize,
    ) -> Option<BlockedRegion> {
        let RegionQuery { shift, margin } = query;
        let (a, b) = (&moving.edge, &fixed.edge);
        let radius = moving.radius + fixed.radius;
        // Most pairs fail this cheap test.
        if is_to_one_side(a, shift, b, radius + MARGIN) || is_to_one_side(b, -shift, a, radius + MARGIN) {
            return None;
        }
        let SearchScene { features: [moving_tree, fixed_tree], budget, .. } = self.scene;
        budget.spend(budget::STEP);
        if radius > 0.0 {
            // The translations that put the start of either edge on the other edge. The end of each edge is
            // the start of another feature.
            for shifts in [b.translated(-a.a), Segment::new(b.a - a.a, b.a - a.b)] {
                let centre = shifts.closest_to(shift);
                // Beside an edge, a disc stops short of the true boundary, and a rectangle reaches it.
                if centre.distance(shift) < radius
                    && let Some(region) = query
                        .accept(BlockedRegion::Disc { centre, radius })
                        .or_else(|| query.accept(BlockedRegion::around_segment(&shifts, radius)))
                {
                    return Some(region);
                }
            }
            if a.is_point() || b.is_point() {
                return None;
            }
        }
        let mut region = BlockedRegion::of_chains(&EdgeChain::of_edge(moving), &EdgeChain::of_edge(fixed));
        if query.is_point() {
            region.extend_into_area([moving.kind, fixed.kind], shift, 2.0 * margin);
        }
        // The parallelogram of two short edges is too small for a cell, so longer chains are tried.
        let mut reach = 0.0;
        while !query.fits_in(&region) {
            reach = 3.0 * (reach + margin);
            if query.is_point() || reach > 20.0 * margin || *chain_tries == MAX_CHAIN_TRIES {
                return None;
            }
            *chain_tries += 1;
            let moving_chain = EdgeChain::around(moving, &moving_tree.list, reach, budget);
            let fixed_chain = EdgeChain::around(fixed, &fixed_tree.list, reach, budget);
            region = BlockedRegion::of_chains(&moving_chain, &fixed_chain);
        }
        Some(region)
    }

    /// For overlaps in which no edges cross: two boxes, or one part inside another.
    fn find_among_parts(&self, query: RegionQuery) -> Option<BlockedRegion> {
        let scene = self.scene;
        // The raster has already ruled out most of the cells that these tests could.
        if !query.is_point() || !scene.budget.can_continue() {
            return None;
        }
        let mut region = None;
        scene.any_pair(scene.mover.position + query.shift, &mut |moved, fixed| {
            region = if moved.is_box && fixed.is_box {
                let difference = minkowski_difference(&moved.bounds.translated(-query.shift), &fixed.bounds);
                query.accept(BlockedRegion::of_box(&difference))
            } else {
                self.region_of_interior_point(moved, fixed, query)
                    .or_else(|| self.region_of_interior_point(fixed, moved, query))
            };
            region.is_some()
        });
        region
    }

    /// A point of `inner` that is deep inside `outer` stays inside after any move shorter than its depth.
    fn region_of_interior_point(
        &self,
        inner: &PlacedPart,
        outer: &PlacedPart,
        query: RegionQuery,
    ) -> Option<BlockedRegion> {
        let budget = self.scene.budget;
        // Any point will do that is unlikely to lie on the other outline, unlike an edge's ends and middle.
        // The work so far serves as a repeatable random number. The last edge is left out, as that of a
        // polyline is only its end point.
        let point = inner.edge(budget.spent() % (inner.len() - 1).max(1)).at(0.382);
        if !outer.kind.is_area() || !outer.bounds.contains(point) {
            return None;
        }
        // The cost of both queries below grows with the number of edges on a ray from the point.
        let work = budget::STEP * (2 + outer.crossing_ray(point).1.count());
        if !budget.spend(work)
            || locate(outer, point) != Location::Inside
            || !budget.spend(6 * work + outer.len().min(500))
        {
            return None;
        }
        let radius = nearest_edge(point, outer, f64::INFINITY)?.distance + inner.radius;
        query
            .accept(BlockedRegion::Disc { centre: query.shift, radius })
            .filter(|_| radius > MIN_INTERIOR_DEPTH)
    }
}

/// Whether the whole edge, moved by `shift`, is certainly farther than `radius` from the other edge's line.
#[inline]
fn is_to_one_side(edge: &Segment, shift: DVec2, other: &Segment, radius: f64) -> bool {
    let along = other.direction();
    let (start, change) = (along.perp_dot(edge.a + shift - other.a), along.perp_dot(edge.direction()));
    (2.0 * start + change).abs() - change.abs() > 2.0 * radius * along.abs().element_sum()
}
