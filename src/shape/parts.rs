//! The interface through which queries find parts, so that they need not know of compounds or tile maps.

use super::placed_part::PlacedPart;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};

/// A searchable set of parts in world space: those of one shape, or a list from several shapes.
pub(crate) trait Parts<'a> {
    /// Whether any part whose box touches `bounds` passes the test. The search stops at the first that does.
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool;

    /// Visits the parts that the moving box may touch by `max_time`. `visit` returns a new `max_time`, which
    /// prunes the rest of the search. The last one is returned.
    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64;

    fn for_each_near(&self, bounds: &Aabb, visit: &mut dyn FnMut(&PlacedPart<'a>)) {
        self.any_near(bounds, &mut |part| {
            visit(part);
            false
        });
    }

    fn list_near(&self, bounds: &Aabb, list: &mut Vec<PlacedPart<'a>>) -> Fallible {
        out_of_memory_if(self.any_near(bounds, &mut |part| list.try_push(*part).is_err()))
    }
}

impl<'a> Parts<'a> for PlacedPart<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.bounds.touches(bounds) && test(self)
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        swept_aabb.entry(&self.bounds, max_time).map_or(max_time, |_| visit(self))
    }
}

impl<'a> Parts<'a> for Vec<PlacedPart<'a>> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.iter().any(|part| part.any_near(bounds, test))
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        self.iter().fold(max_time, |max_time, part| part.along(swept_aabb, max_time, visit))
    }
}
