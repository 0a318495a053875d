//! The general path: each query for any two parts, concave or with holes. Outlines are never decomposed, and
//! every yes-or-no decision uses exact predicates.

pub(super) mod intersections;
pub(super) mod nearest;
pub(super) mod overlap;
pub(super) mod point;
pub(super) mod ray;
pub(super) mod sweep;
