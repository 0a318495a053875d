//! The time of impact of two whole shapes that each move in a straight line and turn about a pivot.
//!
//! The method is vertex-edge continuous collision detection by interval subdivision. An overlap can only
//! begin where a vertex of one shape reaches an edge of the other. Relative to the edge, the vertex follows a
//! curve of bounded acceleration, so during any interval of time it stays within a known distance of its
//! chord. An interval is ruled out if its chord clears the edge by that distance, and is split otherwise.
//! Nothing can slip between two samples, and a graze costs little, since halving an interval quarters the
//! distance.

mod motion;

use super::impact::{Impact, SweepHit};
use super::overlap::overlaps;
use super::skin::penetrates_shape_by;
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN, MITRE_LIMIT, PATH_HIT_DEPTH, SKIN};
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::shape::{Parts, PlacedPart, PlacedShape};
pub(crate) use motion::RigidMotion;
use motion::{RelativeMotion, chord_of, max_deviation};

/// A vertex hits once it is this far past an edge. A slide never sinks this deep into what it passes.
const HIT_DEPTH: f64 = 2.7 * SKIN;
/// A hit counts only if the shapes then overlap by this much, which a vertex that grazes the very end of an
/// edge does not achieve. The tip of a spike must pass this test too, though an inset moves it farther.
const CONFIRMED_DEPTH: f64 = 0.6 * SKIN;
const _: () = assert!(PATH_HIT_DEPTH < HIT_DEPTH && MITRE_LIMIT * CONFIRMED_DEPTH < HIT_DEPTH);
/// Shapes that start in an overlap must be apart this many pixels of travel before a hit, for the hit to
/// count.
const MIN_FREE_TRAVEL: f64 = 0.005;

/// Decides whether a hit counts. It is given the impact of the first shape, and the part of the second shape.
pub(crate) type HitFilter<'a> = &'a dyn Fn(&Impact, &PlacedPart) -> bool;

/// A vertex of the moving shape, and an edge of the other shape that the vertex may run into.
#[derive(Clone, Copy)]
struct VertexEdgePair<'a> {
    relative: RelativeMotion<'a>,
    vertex: DVec2,
    max_acceleration: f64,
    /// Unless a part is round, the vertex can hit only from the right of this edge.
    edge: Segment,
    edge_radius: f64,
    /// The vertex hits at this distance from the edge. It is negative if neither part is round.
    hit_distance: f64,
}

impl VertexEdgePair<'_> {
    /// The unit vector from the edge towards a point, and how much nearer the point must come to hit.
    fn clearance(&self, point: DVec2) -> (DVec2, f64) {
        let (offset, normal) = if self.hit_distance > 0.0 {
            let offset = point - self.edge.closest_to(point);
            (offset, normalize_or_zero(offset))
        } else {
            (point - self.edge.a, self.edge.normal())
        };
        (normal, normal.dot(offset) - self.hit_distance)
    }

    /// Turns a direction in the frame of the edge into one in the world, for the first of the two shapes.
    fn direction_to_world(&self, direction: DVec2, time: f64) -> DVec2 {
        let rotation = self.relative.frame.rotation_at(time);
        if self.relative.is_reversed { -rotation } else { rotation }.rotate(direction)
    }

    /// The impact of the first shape at a time when the vertex is at the edge. Its `part` is not set.
    fn impact_at(&self, time: f64) -> Impact {
        let frame = self.relative.frame;
        let vertex = self.relative.at(time).apply(self.vertex);
        let (normal, _) = self.clearance(vertex);
        let local_point = self.edge.closest_to(vertex) + normal * self.edge_radius;
        let point = frame.position_at(time) + frame.rotation_at(time).rotate(local_point);
        Impact::new(time, point, self.direction_to_world(normal, time))
    }

    /// Whether the chord comes within `deviation` of hitting the edge itself, and not just the edge's line.
    fn passes_near(&self, chord: &Segment, deviation: f64) -> bool {
        let edge = &self.edge;
        let margin = deviation + if self.hit_distance > 0.0 { self.hit_distance } else { 2.0 * HIT_DEPTH };
        let ends = [(chord.b, edge), (chord.a, edge), (edge.a, chord), (edge.b, chord)];
        ends.iter().any(|&(point, other)| other.closest_to(point).distance(point) <= margin)
            || chord.crosses(edge)
    }
}

/// The parts of the first shape and of the second that a vertex and an edge belong to.
type PartPair<'a> = [&'a PlacedPart<'a>; 2];

#[derive(Clone, Copy)]
struct TurningHit<'a> {
    pair: VertexEdgePair<'a>,
    time: f64,
    part_indices: [u32; 2],
    /// The direction in which the first shape's point of contact was moving.
    direction: DVec2,
}

struct TurningSweep<'a> {
    shapes: &'a [RigidMotion<'a>; 2],
    /// The smaller shape in the frame of the larger, and then the reverse.
    relative: [RelativeMotion<'a>; 2],
    /// A bound on how fast any point of one shape passes the other shape.
    max_speed: f64,
    /// Hit times are whole multiples of this, so that two simultaneous hits get equal times.
    time_step: f64,
    starts_inside: bool,
    filter: Option<HitFilter<'a>>,
    max_time: f64,
    first: Option<TurningHit<'a>>,
}

/// The first hit of the first shape on the second up to about `max_time`, and the direction in which the
/// point of contact was moving. If the shapes overlap at the start, a hit counts only after they have
/// separated.
pub(crate) fn first_turning_hit(
    shapes: &[RigidMotion; 2],
    starts_inside: bool,
    max_time: f64,
    filter: Option<HitFilter>,
) -> Option<(SweepHit, DVec2)> {
    let smaller = usize::from(shapes[1].posed.radius < shapes[0].posed.radius);
    let relative = [smaller, 1 - smaller].map(|index| RelativeMotion {
        moving: &shapes[index],
        frame: &shapes[1 - index],
        is_reversed: index == 1,
    });
    let max_speed = relative[0].max_speed(shapes[smaller].posed.max_pivot_distance()) + EPSILON;
    // A hit is found a little after the shapes touch, so the search goes a little past `max_time`.
    let max_time = max_time + 4.0 * MIN_FREE_TRAVEL / max_speed;
    let mut time_step = 1.0;
    while time_step * max_speed > 0.25 * HIT_DEPTH && time_step > 1e-15 {
        time_step *= 0.25;
    }
    let mut sweep =
        TurningSweep { shapes, relative, max_speed, time_step, starts_inside, filter, max_time, first: None };
    sweep.search_interval([0.0, 1.0]);
    let TurningHit { pair, time, part_indices: [own_part, part], direction } = sweep.first?;

    // The hit is `HIT_DEPTH` deep, so the time is backed off until the shapes are apart. Shapes that start in
    // an overlap, or whose hits are filtered, may never be apart, so they back off only a little.
    let max_backoff = if starts_inside || filter.is_some() { MIN_FREE_TRAVEL / max_speed } else { 1.0 };
    let mut backoff = 1.5 * HIT_DEPTH / max_speed;
    while backoff < time && backoff < max_backoff && sweep.overlap_at(time - backoff) {
        backoff *= 2.0;
    }
    // In a graze the vertex slides a long way while it sinks, so the point is found anew for the earlier
    // time.
    let impact = pair.impact_at(if backoff < time { time - backoff } else { 0.0 });
    Some((SweepHit { own_part, ..SweepHit::new(Impact { part, ..impact }, 0.0) }, direction))
}

impl<'a> TurningSweep<'a> {
    fn overlap_at(&self, time: f64) -> bool {
        self.test_at(time, overlaps)
    }

    /// Runs a test of overlap on the shapes as they are at a time. A pose that is beyond the limits counts as
    /// an overlap, so that no hit is missed.
    fn test_at(&self, time: f64, test: fn(&PlacedShape, &PlacedShape) -> bool) -> bool {
        let [a, b] = self.shapes;
        match (a.posed_at(time), b.posed_at(time)) {
            (Ok(first), Ok(second)) => test(&first.at(a.position_at(time)), &second.at(b.position_at(time))),
            _ => true,
        }
    }

    /// Halves the interval until the smaller shape moves and turns only a little in it, and then sweeps the
    /// vertices. Skips intervals in which no edge of the larger shape is near.
    fn search_interval(&mut self, interval @ [from, to]: [f64; 2]) {
        let RelativeMotion { moving, frame, .. } = self.relative[0];
        let swept = self.relative[0].swept_bounds(interval);
        let has_edges_near = frame.posed.at(DVec2::ZERO).any_near(&swept, &mut |part| {
            let near = swept.inflated(part.radius);
            part.edges_near(&near).any(|index| part.edge(index).bounds().touches(&near))
        });
        if from >= self.max_time || !has_edges_near {
            return;
        }
        let duration = to - from;
        // These limits serve only to keep the swept boxes tight.
        let moves_far = duration * self.max_speed > 2.0 * moving.posed.radius + 32.0 && duration > 1e-3;
        let turns_far = duration * (moving.turn.abs() + frame.turn.abs()) > 0.5;
        if moves_far || turns_far {
            let middle = (from + to) * 0.5;
            self.search_interval([from, middle]);
            self.search_interval([middle, to]);
        } else {
            self.sweep_vertices(0, &self.relative[1].swept_bounds(interval), interval);
            self.sweep_vertices(1, &swept, interval);
        }
    }

    /// Sweeps the vertices of the moving shape of `relative[side]` that are in `near`, a box in its own
    /// frame.
    fn sweep_vertices(&mut self, side: usize, near: &Aabb, interval: [f64; 2]) {
        let relative = self.relative[side];
        let moving = relative.moving.posed.at(DVec2::ZERO);
        let fixed = relative.frame.posed.at(DVec2::ZERO);
        let ends = relative.at_ends(interval);
        moving.for_each_near(near, &mut |vertex_part| {
            let near = near.inflated(vertex_part.radius);
            let vertices = vertex_part.edges_near(&near).map(|index| vertex_part.start(index));
            for vertex in vertices.filter(|&vertex| near.contains(vertex)) {
                let chord = chord_of(vertex, &ends);
                let max_acceleration = relative.max_acceleration(vertex.length());
                let margin = max_deviation(max_acceleration, interval) + vertex_part.radius + MARGIN;
                fixed.for_each_near(&chord.bounds().inflated(margin), &mut |edge_part| {
                    // A hit on a circle is found when that circle's centre is swept, so it is skipped here.
                    // Of two circles, only one is swept.
                    if edge_part.is_circle() && (!vertex_part.is_circle() || side == 1) {
                        return;
                    }
                    let hit_distance = vertex_part.radius + edge_part.radius - HIT_DEPTH;
                    let is_two_sided = hit_distance <= 0.0 && !edge_part.kind.is_area();
                    let margin = margin + edge_part.radius;
                    let parts = if relative.is_reversed {
                        [edge_part, vertex_part]
                    } else {
                        [vertex_part, edge_part]
                    };
                    edge_part.for_each_edge_near_segment(
                        chord.a,
                        chord.direction(),
                        margin,
                        &mut |_, edge| {
                            let pair = VertexEdgePair {
                                relative,
                                edge_radius: edge_part.radius,
                                vertex,
                                max_acceleration,
                                edge,
                                hit_distance,
                            };
                            self.subdivide(&pair, parts, interval, &chord);
                            if is_two_sided {
                                self.subdivide(
                                    &VertexEdgePair { edge: edge.reversed(), ..pair },
                                    parts,
                                    interval,
                                    &chord,
                                );
                            }
                        },
                    );
                });
            }
        });
    }

    /// Finds when the vertex hits the edge during the interval. `chord` is the vertex's chord for that
    /// interval.
    fn subdivide(
        &mut self,
        pair: &VertexEdgePair<'a>,
        parts: PartPair,
        interval @ [from, to]: [f64; 2],
        chord: &Segment,
    ) {
        let (start_normal, start_clearance) = pair.clearance(chord.a);
        let (end_normal, end_clearance) = pair.clearance(chord.b);
        let deviation = max_deviation(pair.max_acceleration, interval);
        // The clearance is convex along the chord, so its tangent at either end is a lower bound.
        let stays_clear =
            |clearance: f64, change: f64| clearance > deviation && clearance + change > deviation;
        // A vertex that starts this deep has no time both to come out and to go back in.
        let starts_too_deep = start_clearance <= -4.0 * deviation;
        if from >= self.max_time
            || starts_too_deep
            || stays_clear(start_clearance, start_normal.dot(chord.direction()))
            || stays_clear(end_clearance, -end_normal.dot(chord.direction()))
        {
            return;
        }
        let crosses = start_clearance > 0.0 && end_clearance <= 0.0;
        if !(crosses && pair.hit_distance > 0.0 || pair.passes_near(chord, deviation)) {
            return;
        }
        if to - from > self.time_step {
            // Splitting near where the chord hits (regula falsi) converges far sooner than halving.
            let fraction =
                if crosses { 0.02 + 0.96 * start_clearance / (start_clearance - end_clearance) } else { 0.5 };
            let steps = ((to - from - self.time_step) * fraction / self.time_step).ceil();
            let middle = from + steps * self.time_step;
            let point = pair.relative.at(middle).apply(pair.vertex);
            self.subdivide(pair, parts, [from, middle], &Segment::new(chord.a, point));
            self.subdivide(pair, parts, [middle, to], &Segment::new(point, chord.b));
        } else if crosses {
            self.keep_if_first(pair, parts, to, chord);
        }
    }

    /// Keeps the hit if it is the earliest so far, passes the filter, and really begins an overlap.
    fn keep_if_first(&mut self, pair: &VertexEdgePair<'a>, parts: PartPair, time: f64, chord: &Segment) {
        let part = parts[1].index;
        let is_first = self.first.is_none_or(|best| time < self.max_time || part < best.part_indices[1]);
        let was_apart = || {
            time * self.max_speed >= MIN_FREE_TRAVEL
                && !self.overlap_at(time - MIN_FREE_TRAVEL / self.max_speed)
        };
        if is_first
            && self.filter.is_none_or(|filter| filter(&Impact { part, ..pair.impact_at(time) }, parts[1]))
            && self.test_at(time, |a, b| penetrates_shape_by(a, b, CONFIRMED_DEPTH))
            && (!self.starts_inside || was_apart())
        {
            let direction = pair.direction_to_world(chord.direction(), time);
            self.first =
                Some(TurningHit { pair: *pair, time, part_indices: parts.map(|part| part.index), direction });
            self.max_time = time;
        }
    }
}
