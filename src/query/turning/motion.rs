//! The motion of a shape that moves and turns, and bounds on the curves that its points trace relative to
//! another such shape.

use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::geometry::{Aabb, Segment};
use crate::shape::{Basis, PosedShape, cos_sin};
use crate::{DVec2, Error, Pose};

/// A shape that moves in a straight line and turns about its pivot, both at a constant rate, from time 0 to
/// 1.
#[derive(Clone, Copy)]
pub(crate) struct RigidMotion<'a> {
    pub posed: &'a PosedShape,
    /// The position at time 0.
    pub start: DVec2,
    pub motion: DVec2,
    /// The rotation at time 0, in addition to that of `posed`.
    pub angle: f64,
    /// The change of rotation from time 0 to 1.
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

    /// The cosine and sine of the rotation that is added to that of `posed`.
    pub(super) fn rotation_at(&self, time: f64) -> DVec2 {
        cos_sin(self.angle + self.turn * time)
    }
}

/// The motion of one shape in the frame of the other, in which that other is at rest with its pivot at the
/// origin.
#[derive(Clone, Copy)]
pub(super) struct RelativeMotion<'a> {
    pub moving: &'a RigidMotion<'a>,
    pub frame: &'a RigidMotion<'a>,
    /// Whether `moving` is the second of the two shapes that the caller gave.
    pub is_reversed: bool,
}

/// The position and rotation of the moving shape at one time, in the frame of the other shape.
#[derive(Clone, Copy)]
pub(super) struct Isometry {
    translation: DVec2,
    /// A cosine and a sine.
    rotation: DVec2,
}

impl Isometry {
    pub fn apply(&self, point: DVec2) -> DVec2 {
        self.translation + self.rotation.rotate(point)
    }
}

/// The segment from where a point of the moving shape is at the start of an interval to where it is at the
/// end.
pub(super) fn chord_of(point: DVec2, ends: &[Isometry; 2]) -> Segment {
    Segment::new(ends[0].apply(point), ends[1].apply(point))
}

/// How far a curve can stray from its chord during an interval, given a bound on its acceleration.
pub(super) fn max_deviation(acceleration: f64, [from, to]: [f64; 2]) -> f64 {
    let deviation = acceleration * (to - from) * (to - from) / 8.0;
    if deviation > EPSILON { deviation } else { 0.0 }
}

impl RelativeMotion<'_> {
    pub fn at(&self, time: f64) -> Isometry {
        let Self { moving, frame, .. } = self;
        let inverse = frame.rotation_at(time) * DVec2::new(1.0, -1.0);
        let offset = (moving.start - frame.start) + (moving.motion - frame.motion) * time;
        Isometry { translation: inverse.rotate(offset), rotation: inverse.rotate(moving.rotation_at(time)) }
    }

    pub fn at_ends(&self, [from, to]: [f64; 2]) -> [Isometry; 2] {
        [self.at(from), self.at(to)]
    }

    /// A bound on the speed of a point that is `radius` from the pivot of the moving shape.
    pub fn max_speed(&self, radius: f64) -> f64 {
        self.linear_speed() + self.frame.turn.abs() * self.max_separation() + self.angular_speed() * radius
    }

    /// A bound on the acceleration of such a point: the centrifugal and Coriolis terms of the turning frame,
    /// and the centripetal term of the shape's own turn.
    pub fn max_acceleration(&self, radius: f64) -> f64 {
        let frame_turn = self.frame.turn.abs();
        frame_turn * (frame_turn * self.max_separation() + 2.0 * self.linear_speed())
            + self.angular_speed() * self.angular_speed() * radius
    }

    fn linear_speed(&self) -> f64 {
        self.moving.motion.distance(self.frame.motion)
    }

    fn angular_speed(&self) -> f64 {
        (self.moving.turn - self.frame.turn).abs()
    }

    /// A bound on the distance between the pivots of the two shapes.
    fn max_separation(&self) -> f64 {
        self.moving.start.distance(self.frame.start) + self.linear_speed()
    }

    /// A box round everything that the moving shape covers during an interval.
    pub fn swept_bounds(&self, interval: [f64; 2]) -> Aabb {
        let ends = self.at_ends(interval);
        let corners = self.moving.posed.local_bounds.corners();
        let chords =
            corners.iter().fold(Aabb::EMPTY, |all, &corner| all.union(&chord_of(corner, &ends).bounds()));
        chords.inflated(
            max_deviation(self.max_acceleration(self.moving.posed.max_pivot_distance()), interval) + MARGIN,
        )
    }
}
