//! When two whole shapes first hit, while each moves in a straight line and turns evenly about its pivot.
//!
//! An overlap can only begin where a vertex of one reaches an edge of the other. Seen from the edge, the
//! vertex runs along a curve whose acceleration has a bound, so over any span of time it stays within a known
//! distance of its chord. Spans whose chords clear the edge by that much are ruled out, and the rest are
//! halved. So nothing slips between two samples, and grazing costs little, as each halving quarters the
//! doubt.

use super::hit::overlaps;
use super::impact::{Impact, SweepHit};
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN};
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::shape::{Basis, PartKind, Parts, PlacedPart, PlacedShape, PosedShape, cos_sin};
use crate::{DVec2, Error, Pose};

/// A vertex strikes once it is this deep: more than touching, or than a slide sinks into what it passes.
const DEPTH: f64 = 2.7 * SKIN;
/// Shapes that overlap have parted if they were apart this far before a strike.
const PARTED: f64 = 0.005;

/// A shape on its way, from time 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct RigidMotion<'a> {
    pub posed: &'a PosedShape,
    pub start: DVec2,
    pub motion: DVec2,
    /// How far it is turned from `posed` at time 0.
    pub angle: f64,
    pub turn: f64,
}

impl RigidMotion<'_> {
    pub fn posed_at(&self, time: f64) -> Result<PosedShape, Error> {
        let Basis { pose, skew, .. } = self.posed.basis;
        let rotation = pose.rotation + (self.angle + self.turn * time);
        PosedShape::new(self.posed.shape.clone(), Basis::new(Pose { rotation, ..pose }, skew)?)
    }

    pub fn position_at(&self, time: f64) -> DVec2 {
        self.start + self.motion * time
    }

    fn heading_at(&self, time: f64) -> DVec2 {
        cos_sin(self.angle + self.turn * time)
    }
}

/// One shape as the other sees it, which takes itself to stand still with its pivot at the origin.
struct View<'a> {
    get_on_layers: &'a RigidMotion<'a>,
    seer: &'a RigidMotion<'a>,
    /// Whether `get_on_layers` is the second of the two.
    is_reversed: bool,
}

/// Where the seen shape's pivot is at some time, and how it is turned.
#[derive(Clone, Copy)]
struct Sighting {
    pivot: DVec2,
    heading: DVec2,
}

impl Sighting {
    fn place(&self, point: DVec2) -> DVec2 {
        self.pivot + self.heading.rotate(point)
    }
}

fn chord_of(point: DVec2, ends: &[Sighting; 2]) -> Segment {
    Segment::new(ends[0].place(point), ends[1].place(point))
}

impl View<'_> {
    fn at(&self, time: f64) -> Sighting {
        let Self { get_on_layers, seer, .. } = self;
        let back = seer.heading_at(time) * DVec2::new(1.0, -1.0);
        let offset = (get_on_layers.start - seer.start) + (get_on_layers.motion - seer.motion) * time;
        Sighting { pivot: back.rotate(offset), heading: back.rotate(get_on_layers.heading_at(time)) }
    }

    fn ends(&self, [from, to]: [f64; 2]) -> [Sighting; 2] {
        [self.at(from), self.at(to)]
    }

    /// The greatest speed and acceleration of a point that is so far from the seen shape's pivot.
    fn limits(&self, arm: f64) -> [f64; 2] {
        let Self { get_on_layers, seer, .. } = self;
        let (drift, own_turn, turn) = (
            get_on_layers.motion.distance(seer.motion),
            seer.turn.abs(),
            (get_on_layers.turn - seer.turn).abs(),
        );
        let apart = get_on_layers.start.distance(seer.start) + drift;
        [
            drift + own_turn * apart + turn * arm,
            own_turn * (own_turn * apart + 2.0 * drift) + turn * turn * arm,
        ]
    }

    /// Round all that the seen shape covers in a span of time.
    fn path_bounds(&self, span: [f64; 2]) -> Aabb {
        let (Aabb { min, max }, mut covered) = (self.get_on_layers.posed.local_bounds, Aabb::EMPTY);
        let ends = self.ends(span);
        for &corner in &[min, max, DVec2::new(min.x, max.y), DVec2::new(max.x, min.y)] {
            covered = covered.union(&chord_of(corner, &ends).bounds());
        }
        covered.inflated(bulge(self.limits(self.get_on_layers.posed.arm())[1], span) + MARGIN)
    }
}

/// How far a curve can stray from its chord.
fn bulge(acceleration: f64, [from, to]: [f64; 2]) -> f64 {
    let bulge = acceleration * (to - from) * (to - from) / 8.0;
    if bulge > EPSILON { bulge } else { 0.0 }
}

/// A vertex of the seen shape, and an edge of the seer that it may run into.
struct Approach<'a> {
    view: &'a View<'a>,
    /// The vertex's, and the edge's.
    parts: [&'a PlacedPart<'a>; 2],
    vertex: DVec2,
    acceleration: f64,
    /// It is entered from its right.
    edge: Segment,
    /// The vertex strikes at this distance from the edge, which is negative if neither part is round.
    reach: f64,
}

impl Approach<'_> {
    /// The unit vector from the edge towards a point, and how far that is from striking.
    fn clearance(&self, point: DVec2) -> (DVec2, f64) {
        let away = point - if self.reach > 0.0 { self.edge.closest_to(point) } else { self.edge.a };
        let normal = if self.reach > 0.0 { normalize_or_zero(away) } else { self.edge.normal() };
        (normal, normal.dot(away) - self.reach)
    }

    /// Whether the chord comes within `bulge` of striking the edge itself, and not just the edge's line.
    fn passes_near(&self, chord: &Segment, bulge: f64) -> bool {
        let Self { edge, reach, .. } = self;
        let margin = bulge + if *reach > 0.0 { *reach } else { 2.0 * DEPTH };
        let ends = [(chord.b, edge), (chord.a, edge), (edge.a, chord), (edge.b, chord)];
        ends.iter().any(|&(point, other)| other.closest_to(point).distance(point) <= margin)
            || chord.crosses(edge)
    }
}

/// Which strikes count, if not all. It is given each as the first shape sees it, and the second's part.
pub(crate) type Judge<'a> = Option<&'a dyn Fn(&Impact, &PlacedPart) -> bool>;

struct Search<'a> {
    shapes: &'a [RigidMotion<'a>; 2],
    /// The smaller shape as the larger sees it, and the reverse.
    views: [View<'a>; 2],
    /// No point of one passes the other faster.
    speed: f64,
    /// Strikes are timed in whole ticks, so that two at one time are seen to tie.
    tick: f64,
    starts_inside: bool,
    judge: Judge<'a>,
    max_time: f64,
    first: Option<(SweepHit, DVec2)>,
}

/// The first strike up to about the time `max_time`, as the first shape sees it, and the direction in which that
/// was moving there. If they overlap at the start, a strike counts only once they have parted.
pub(crate) fn first_turning_hit(
    shapes: &[RigidMotion; 2],
    starts_inside: bool,
    max_time: f64,
    judge: Judge,
) -> Option<(SweepHit, DVec2)> {
    let view = |get_on_layers: usize| View {
        get_on_layers: &shapes[get_on_layers],
        seer: &shapes[1 - get_on_layers],
        is_reversed: get_on_layers == 1,
    };
    let smaller = usize::from(shapes[1].posed.radius < shapes[0].posed.radius);
    let views = [view(smaller), view(1 - smaller)];
    let speed = views[0].limits(shapes[smaller].posed.arm())[0] + EPSILON;
    let max_time = max_time + 4.0 * PARTED / speed;
    let mut tick = 1.0;
    while tick * speed > 0.25 * DEPTH && tick > 1e-15 {
        tick *= 0.25;
    }
    let mut search = Search { shapes, views, speed, tick, starts_inside, judge, max_time, first: None };
    search.divide([0.0, 1.0]);

    // The strike is a little deep, so the impact is the nearest time before it that is free. Where they may
    // overlap elsewhere all the while, there is none.
    let farthest = if starts_inside || judge.is_some() { PARTED / speed } else { 1.0 };
    let (mut sweep_hit, heading) = search.first?;
    let (time, mut step) = (sweep_hit.impact.time, 1.5 * DEPTH / speed);
    while step < time && step < farthest && search.overlap_at(time - step) {
        step *= 2.0;
    }
    sweep_hit.impact.time = if step < time { time - step } else { 0.0 };
    Some((sweep_hit, heading))
}

impl Search<'_> {
    /// A pose that is beyond the limits counts as a hit, so that nothing is missed.
    fn overlap_at(&self, time: f64) -> bool {
        let [a, b] = self.shapes;
        match (a.posed_at(time), b.posed_at(time)) {
            (Ok(first), Ok(second)) => {
                overlaps(&first.at(a.position_at(time)), &second.at(b.position_at(time)))
            }
            _ => true,
        }
    }

    /// Halves the time until the smaller shape goes only a short way, and leaves out where no edge is near.
    fn divide(&mut self, span @ [from, to]: [f64; 2]) {
        let [View { get_on_layers, seer, .. }, _] = self.views;
        let covered = self.views[0].path_bounds(span);
        let has_edges = seer.posed.at(DVec2::ZERO).any_near(&covered, &mut |part| {
            let near = covered.inflated(part.radius);
            part.edges_near(&near).any(|index| part.edge(index).bounds().touches(&near))
        });
        if from >= self.max_time || !has_edges {
            return;
        }
        let (length, middle) = (to - from, (from + to) * 0.5);
        let is_far = length * self.speed > 2.0 * get_on_layers.posed.radius + 32.0 && length > 1e-3;
        if is_far || length * (get_on_layers.turn.abs() + seer.turn.abs()) > 0.5 {
            self.divide([from, middle]);
            self.divide([middle, to]);
        } else {
            self.follow_vertices(0, &self.views[1].path_bounds(span), span);
            self.follow_vertices(1, &covered, span);
        }
    }

    /// Those of one view's seen shape that are near a box.
    fn follow_vertices(&mut self, side: usize, near: &Aabb, span: [f64; 2]) {
        let view = &View { ..self.views[side] };
        let (get_on_layers, seer): (PlacedShape, PlacedShape) =
            (view.get_on_layers.posed.at(DVec2::ZERO), view.seer.posed.at(DVec2::ZERO));
        let ends = view.ends(span);
        get_on_layers.for_each_near(near, &mut |own| {
            let near = near.inflated(own.radius);
            for index in own.edges_near(&near) {
                let vertex = own.start(index);
                if !near.contains(vertex) {
                    continue;
                }
                let (chord, acceleration) = (chord_of(vertex, &ends), view.limits(vertex.length())[1]);
                let margin = bulge(acceleration, span) + own.radius + MARGIN;
                seer.for_each_near(&chord.bounds().inflated(margin), &mut |other| {
                    // A circle's centre is followed against everything else, which covers this.
                    if other.len() == 1 && (own.len() > 1 || side == 1) {
                        return;
                    }
                    let reach = own.radius + other.radius - DEPTH;
                    other.edges_on_a_track(
                        chord.a,
                        chord.direction(),
                        margin + other.radius,
                        &mut |_, edge| {
                            let mut approach =
                                Approach { view, parts: [own, other], vertex, acceleration, edge, reach };
                            self.close_in(&approach, span, &chord);
                            if reach <= 0.0 && other.kind != PartKind::Area {
                                approach.edge = edge.reversed();
                                self.close_in(&approach, span, &chord);
                            }
                        },
                    );
                });
            }
        });
    }

    fn close_in(&mut self, approach: &Approach, span @ [from, to]: [f64; 2], chord: &Segment) {
        let ((early, before), (late, after)) = (approach.clearance(chord.a), approach.clearance(chord.b));
        let (bulge, way) = (bulge(approach.acceleration, span), chord.direction());
        // The clearance is convex, so its tangent at either end is a floor under it. And a vertex that starts
        // so deep cannot both come out and turn back.
        let stays_clear = |end: f64, change: f64| end > bulge && end + change > bulge;
        if from >= self.max_time
            || before <= -4.0 * bulge
            || stays_clear(before, early.dot(way))
            || stays_clear(after, -late.dot(way))
        {
            return;
        }
        let crosses = before > 0.0 && after <= 0.0;
        if !(crosses && approach.reach > 0.0 || approach.passes_near(chord, bulge)) {
            return;
        }
        if to - from > self.tick {
            // Cutting where the chord strikes closes in far sooner than halving.
            let share = if crosses { 0.02 + 0.96 * before / (before - after) } else { 0.5 };
            let middle = from + ((to - from - self.tick) * share / self.tick).ceil() * self.tick;
            let point = approach.view.at(middle).place(approach.vertex);
            self.close_in(approach, [from, middle], &Segment::new(chord.a, point));
            self.close_in(approach, [middle, to], &Segment::new(point, chord.b));
        } else if crosses {
            self.offer(approach, to, chord);
        }
    }

    fn offer(&mut self, approach: &Approach, time: f64, chord: &Segment) {
        let (Approach { view, parts: [own, other], edge, .. }, normal) =
            (approach, approach.clearance(chord.b).0);
        let heading = view.seer.heading_at(time);
        let point =
            view.seer.position_at(time) + heading.rotate(edge.closest_to(chord.b) + normal * other.radius);
        let (heading, [first, second]) =
            if view.is_reversed { (-heading, [other, own]) } else { (heading, [own, other]) };
        let impact = Impact { time, point, normal: heading.rotate(normal), part: second.index };
        let is_first =
            self.first.is_none_or(|(known, _)| time < self.max_time || impact.part < known.impact.part);
        if is_first
            && self.judge.is_none_or(|judge| judge(&impact, second))
            && self.overlap_at(time)
            && !(self.starts_inside
                && (time * self.speed < PARTED || self.overlap_at(time - PARTED / self.speed)))
        {
            let sweep_hit = SweepHit { own_part: first.index, ..SweepHit::new(impact, 0.0) };
            (self.first, self.max_time) = (Some((sweep_hit, heading.rotate(chord.direction()))), time);
        }
    }
}
