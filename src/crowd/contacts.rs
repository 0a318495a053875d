//! The narrow phase of a crowd: measures the gap between two members.
//!
//! A gap is signed, so that the solver also knows of members that nearly hit (speculative contacts). Circles,
//! boxes, capsules and small convex polygons have closed forms. Outlines are measured along the line between
//! their centres, which is quick but need not give the shortest push. What is left takes the exact search.

use std::f64::consts::TAU;
use std::ops::Range;

use super::history::CrowdHistory;
use super::member::Member;
use super::outline_depth::DepthFinder;
use super::solver::{PairConstraint, Particle};
use crate::broad_phase::BoundingCircle;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Segment, fast_min, normalize_or_zero};
use crate::memory::{Fallible, TryGrow};
use crate::query::penetration::{self, MtvRounding};
use crate::query::{self, dispatch};
use crate::shape::{PartKind, Parts, PlacedShape, Primitive, cos_sin};
use crate::store::Store;
use crate::{DVec2, Error};

/// In radians. Its multiples spread as evenly round a circle as any can.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Two convex polygons with up to this many points together use the closed form. It is slower for more.
const MAX_CONVEX_POINTS: usize = 12;
/// The work for two outlines is the product of their edges, so one with more than this takes the exact
/// search.
const MAX_OUTLINE_EDGES: usize = 256;
/// An overlap of outlines that is deeper than this part of the smaller radius is checked, and a shorter push
/// is looked for.
const DEEP_OVERLAP: f64 = 0.2;
/// A crowd of up to this many can afford the exact search for every deep overlap.
const MAX_MEMBERS_FOR_EXACT_PUSH: usize = 8;
/// The number of edges of the polygon that stands in for a circle that is deep in an outline.
const CIRCLE_EDGES: usize = 12;
const EVERYWHERE: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;

#[derive(Clone, Copy)]
struct PairGap {
    /// The unit direction in which the first member must move to widen the gap.
    normal: DVec2,
    /// It is negative if the members overlap.
    gap: f64,
}

/// The direction in which two members part if their centres are on one spot. It is as if each stood a little
/// off the spot, in a direction of its own.
fn parting_direction(first: usize, second: usize) -> DVec2 {
    normalize_or_zero(cos_sin(GOLDEN_ANGLE * first as f64) - cos_sin(GOLDEN_ANGLE * second as f64))
}

/// The constraint for two members whose circles in the grid touch. `None` if they cannot push each other.
#[inline]
pub(super) fn constraint_of(
    [circle_a, circle_b]: [&BoundingCircle; 2],
    particles: &[Particle],
    history: &CrowdHistory,
    store: &Store,
    shape_contacts: &mut ShapeContacts,
) -> Result<Option<PairConstraint>, Error> {
    let (first, second) = (circle_a.key.number(), circle_b.key.number());
    let (a, b) = (&particles[first], &particles[second]);
    let Some(first_share) = a.share_against(b) else { return Ok(None) };
    let PairGap { normal, gap } = if circle_a.key.are_circles(circle_b.key) {
        let offset = circle_a.centre - circle_b.centre;
        let distance = offset.length();
        let normal =
            if distance > EPSILON { offset * distance.recip() } else { parting_direction(first, second) };
        PairGap { normal, gap: distance - a.radius - b.radius }
    } else {
        let margin = circle_a.radius + circle_b.radius - a.radius - b.radius;
        match shape_contacts.measure(store, particles, [first, second], margin)? {
            Some(measured) if measured.gap < margin => measured,
            _ => return Ok(None),
        }
    };
    let base_gap = gap - (a.applied_motion - b.applied_motion).dot(normal);
    let min_advances = [a.min_advance(history, -normal), b.min_advance(history, normal)];
    let allows_shove = first_share != 0.5;
    Ok(Some(PairConstraint { first, second, normal, base_gap, first_share, allows_shove, min_advances }))
}

/// The edges of a member's outline in world space, as a range of `ShapeContacts::edges`.
#[derive(Clone)]
enum PlacedOutline {
    NotPlaced,
    Edges(Range<usize>),
    /// The shape has a curve, or too many edges.
    Unsuitable,
}

/// Working memory, which is reused.
#[derive(Default)]
pub(super) struct ShapeContacts {
    /// By member. It is empty until a pair needs an outline.
    outlines: Vec<PlacedOutline>,
    edges: Vec<Segment>,
    depth_finder: DepthFinder,
}

impl ShapeContacts {
    /// To be called when the members have moved.
    pub fn clear(&mut self) {
        self.outlines.clear();
        self.edges.clear();
    }

    /// The gap between two members. It may be `None` if it is over `max_gap`, or if they cannot push each
    /// other.
    fn measure(
        &mut self,
        store: &Store,
        particles: &[Particle],
        [first, second]: [usize; 2],
        max_gap: f64,
    ) -> Result<Option<PairGap>, Error> {
        let a = &Member::in_slot(store, particles[first].slot);
        let b = &Member::in_slot(store, particles[second].slot);
        let offset = a.centre() - b.centre();
        if offset.length_squared() < EPSILON * EPSILON {
            return Ok(gap_on_one_spot(&a.shape(store), &b.shape(store), parting_direction(first, second)));
        }
        if a.primitive == Primitive::Box && b.primitive == Primitive::Box {
            return Ok(Some(gap_of_boxes(&a.shape(store), &b.shape(store), offset)));
        }
        self.outlines.try_resize(particles.len(), PlacedOutline::NotPlaced)?;
        let outlines = [self.outline_of(store, first, a)?, self.outline_of(store, second, b)?];
        let are_detailed = matches!(&outlines, [Some(a), Some(b)] if a.len() + b.len() > MAX_CONVEX_POINTS);
        if !are_detailed && let Some(found) = closed_form_gap(&a.shape(store), &b.shape(store)) {
            return Ok(Some(found));
        }

        let axis = offset / offset.length();
        let estimate = match outlines.clone() {
            [Some(edges_a), Some(edges_b)] => {
                let band =
                    a.centre().dot(axis) - a.radius - max_gap..b.centre().dot(axis) + b.radius + max_gap;
                let found =
                    self.depth_finder.depth_along(&self.edges[edges_a], &self.edges[edges_b], axis, band)?;
                let Some(found) = found else { return Ok(None) };
                Some(PairGap { normal: axis, gap: -found.depth })
            }
            [None, Some(edges)] => gap_of_circle_and_outline(a, &b.shape(store), &self.edges[edges]),
            [Some(edges), None] => gap_of_circle_and_outline(b, &a.shape(store), &self.edges[edges])
                .map(|reversed| PairGap { normal: -reversed.normal, ..reversed }),
            [None, None] => None,
        };
        if estimate.is_some_and(|estimate| estimate.gap > -DEEP_OVERLAP * fast_min(a.radius, b.radius)) {
            return Ok(estimate);
        }

        // One concave shape may lie in the other's hollow without hitting it.
        let (shape_a, shape_b) = (a.shape(store), b.shape(store));
        if !query::overlaps(&shape_a, &shape_b) {
            return Ok(None);
        }
        if particles.len() > MAX_MEMBERS_FOR_EXACT_PUSH
            && let [outline_a, outline_b] = outlines
            && let Some(edges_a) = self.outline_or_polygon(outline_a, a)?
            && let Some(edges_b) = self.outline_or_polygon(outline_b, b)?
        {
            return Ok(self.short_push(edges_a, edges_b, axis)?);
        }
        let push =
            penetration::mtv_from_shape(&shape_a, &shape_b, MtvRounding::Position)?.position - a.position;
        Ok(Some(PairGap { normal: normalize_or_zero(push), gap: -push.length() }))
    }

    /// Lists a member's edges, unless an earlier pair has. `None` if its shape is unsuitable.
    fn outline_of(
        &mut self,
        store: &Store,
        number: usize,
        member: &Member,
    ) -> Fallible<Option<Range<usize>>> {
        if let PlacedOutline::NotPlaced = self.outlines[number] {
            let shape = member.shape(store);
            let start = self.edges.len();
            self.edges.try_grow(2 * MAX_OUTLINE_EDGES)?;
            let is_unsuitable = shape.any_near(&shape.bounds(), &mut |part| {
                if self.edges.len() - start + part.len() > MAX_OUTLINE_EDGES {
                    return true;
                }
                let edges = (0..part.len()).map(|index| part.true_edge(index));
                match part.kind {
                    PartKind::Area => self.edges.extend(edges),
                    // A line faces both ways.
                    PartKind::Line => self.edges.extend(edges.flat_map(|edge| [edge, edge.reversed()])),
                    PartKind::Round => return true,
                }
                false
            });
            self.outlines[number] = if is_unsuitable {
                self.edges.truncate(start);
                PlacedOutline::Unsuitable
            } else {
                PlacedOutline::Edges(start..self.edges.len())
            };
        }
        Ok(match &self.outlines[number] {
            PlacedOutline::Edges(range) => Some(range.clone()),
            PlacedOutline::NotPlaced | PlacedOutline::Unsuitable => None,
        })
    }

    /// A member's outline if it has one, or for a circle a polygon round it.
    fn outline_or_polygon(
        &mut self,
        outline: Option<Range<usize>>,
        member: &Member,
    ) -> Fallible<Option<Range<usize>>> {
        if outline.is_some() || member.primitive != Primitive::Circle {
            return Ok(outline);
        }
        let start = self.edges.len();
        let turn = cos_sin(TAU / CIRCLE_EDGES as f64);
        // This corner makes the first edge a tangent of the circle.
        let mut corner = DVec2::new(1.0, -turn.y / (1.0 + turn.x)) * member.radius;
        for _ in 0..CIRCLE_EDGES {
            let next = turn.rotate(corner);
            self.edges.try_push(Segment::new(member.centre() + corner, member.centre() + next))?;
            corner = next;
        }
        Ok(Some(start..self.edges.len()))
    }

    /// The shorter of two pushes that part the outlines: along `axis`, and along the normal where they would
    /// then touch last.
    fn short_push(
        &mut self,
        edges_a: Range<usize>,
        edges_b: Range<usize>,
        axis: DVec2,
    ) -> Fallible<Option<PairGap>> {
        let (edges_a, edges_b) = (&self.edges[edges_a], &self.edges[edges_b]);
        let Some(along_axis) = self.depth_finder.depth_along(edges_a, edges_b, axis, EVERYWHERE)? else {
            return Ok(None);
        };
        let normal = normalize_or_zero(along_axis.last_normal);
        Ok(Some(match self.depth_finder.depth_along(edges_a, edges_b, normal, EVERYWHERE)? {
            Some(along_normal) if along_normal.depth < along_axis.depth => {
                PairGap { normal, gap: -along_normal.depth }
            }
            _ => PairGap { normal: axis, gap: -along_axis.depth },
        }))
    }
}

/// For two shapes whose centres coincide: the move along `normal` that surely parts them.
fn gap_on_one_spot(a: &PlacedShape, b: &PlacedShape, normal: DVec2) -> Option<PairGap> {
    let depth = query::extent_along(a, -normal) + query::extent_along(b, normal);
    query::overlaps(a, b).then_some(PairGap { normal, gap: -depth })
}

fn closed_form_gap(a: &PlacedShape, b: &PlacedShape) -> Option<PairGap> {
    let (a, b) = (a.only_part()?, b.only_part()?);
    let found = dispatch::penetration(&a, &b)?;
    Some(PairGap { normal: found.normal, gap: -found.depth })
}

/// The gap along the axis on which the boxes are farthest apart, or overlap least.
fn gap_of_boxes(a: &PlacedShape, b: &PlacedShape, offset: DVec2) -> PairGap {
    let gaps = offset.abs() - (a.posed.local_bounds.size() + b.posed.local_bounds.size()) * 0.5;
    if gaps.x > gaps.y {
        PairGap { normal: DVec2::new(1.0_f64.copysign(offset.x), 0.0), gap: gaps.x }
    } else {
        PairGap { normal: DVec2::new(0.0, 1.0_f64.copysign(offset.y)), gap: gaps.y }
    }
}

/// The gap from a circle to the nearest point of an outline. `None` if the member is no circle, or its centre
/// is in the outline.
fn gap_of_circle_and_outline(member: &Member, outline: &PlacedShape, edges: &[Segment]) -> Option<PairGap> {
    let centre = member.centre();
    if member.primitive != Primitive::Circle || query::contains_point(outline, centre, true) {
        return None;
    }
    let offsets = edges.iter().map(|edge| centre - edge.closest_to(centre));
    let offset = offsets.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a })?;
    let distance = offset.length();
    (distance > EPSILON).then(|| PairGap { normal: offset / distance, gap: distance - member.radius })
}
