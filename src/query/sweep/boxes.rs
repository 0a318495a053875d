//! One upright rect moving against another: most of a tile map.

use super::{Impact, Listener, Strike};
use crate::DVec2;
use crate::geometry::{Aabb, Segment};

pub(super) fn strike(moving: &Aabb, motion: DVec2, still: &Aabb, listener: Listener) {
    // The moves after which the two overlap.
    let blocked = Aabb { min: still.min - moving.max, max: still.max - moving.min };
    let (mut entries, mut exit) = ([f64::NEG_INFINITY; 2], f64::INFINITY);
    for axis in 0..2 {
        if motion[axis] != 0.0 {
            let (low, high) = (blocked.min[axis] / motion[axis], blocked.max[axis] / motion[axis]);
            entries[axis] = low.min(high);
            exit = exit.min(low.max(high));
        } else if blocked.min[axis] >= 0.0 || blocked.max[axis] <= 0.0 {
            return;
        }
    }
    let time = entries[0].max(entries[1]);
    if time < 0.0 || time >= exit {
        return;
    }
    for axis in (0..2).filter(|&axis| entries[axis] == time) {
        let (mut face, mut normal) = (Segment::new(blocked.min, blocked.max), DVec2::ZERO);
        let mut point = moving.moved(motion * time).intersection(still).centre();
        if motion[axis] > 0.0 {
            (face.b[axis], normal[axis], point[axis]) = (face.a[axis], -1.0, still.min[axis]);
        } else {
            (face.a[axis], normal[axis], point[axis]) = (face.b[axis], 1.0, still.max[axis]);
        }
        listener(Strike::on_face(Impact { time: time.abs(), point, normal }, DVec2::ZERO, motion, &face));
    }
}
