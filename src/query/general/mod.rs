//! Each question for any two parts, concave or with holes. Every decision here is exact.

pub(super) mod meetings;
pub(super) mod nearest;
pub(super) mod overlap;
pub(super) mod point;
pub(super) mod ray;
pub(super) mod sweep;
