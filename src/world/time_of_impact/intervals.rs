//! Splits a frame into the intervals of time in which two colliders both move in straight lines.
//!
//! Each collider covers its path at constant speed from time 0 to time 1. The times at which the two paths
//! bend are merged, as two sorted lists are.

use crate::DVec2;
use crate::geometry::{Segment, fast_min};
use crate::store::Path;

/// A part of the frame in which neither path bends.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    /// What each collider covers in the interval.
    pub segments: [Segment; 2],
    pub start_time: f64,
    pub end_time: f64,
}

impl Interval {
    /// Converts a fraction of the interval to a time in the frame.
    pub fn time_at(&self, fraction: f64) -> f64 {
        self.start_time + (self.end_time - self.start_time) * fraction
    }
}

/// Yields the intervals of two paths, earliest first.
pub(super) struct PathIntervals<'a> {
    cursors: [PathCursor<'a>; 2],
    /// When the next interval starts, and where each collider is then.
    time: f64,
    positions: [DVec2; 2],
}

impl<'a> PathIntervals<'a> {
    pub fn new(paths: [&'a Path<'a>; 2]) -> Self {
        Self { cursors: paths.map(PathCursor::new), time: 0.0, positions: paths.map(|path| path.start) }
    }
}

impl Iterator for PathIntervals<'_> {
    type Item = Interval;

    fn next(&mut self) -> Option<Interval> {
        if self.cursors.iter().all(PathCursor::is_finished) {
            return None;
        }
        let bend_times = self.cursors.each_ref().map(PathCursor::segment_end_time);
        let start_time = self.time;
        let end_time = fast_min(bend_times[0], bend_times[1]);
        let segments = [0, 1].map(|index| {
            let cursor = &mut self.cursors[index];
            let rest = Segment::new(self.positions[index], cursor.segment_end());
            if end_time < bend_times[index] {
                Segment::new(rest.a, rest.at((end_time - start_time) / (bend_times[index] - start_time)))
            } else {
                cursor.advance();
                rest
            }
        });
        self.time = end_time;
        self.positions = segments.map(|segment| segment.b);
        Some(Interval { segments, start_time, end_time })
    }
}

/// The segment of its path that a collider is on.
struct PathCursor<'a> {
    path: &'a Path<'a>,
    path_length: f64,
    /// The segment ends at the bend with this index, or at the end of the path if there is no such bend.
    segment_index: usize,
    segment_start: DVec2,
    /// The length of the path up to `segment_start`.
    distance_covered: f64,
}

impl<'a> PathCursor<'a> {
    fn new(path: &'a Path<'a>) -> Self {
        let mut path_length = 0.0;
        let mut previous = path.start;
        for &point in path.bends.iter().chain([&path.end]) {
            path_length += previous.distance(point);
            previous = point;
        }
        Self { path, path_length, segment_index: 0, segment_start: path.start, distance_covered: 0.0 }
    }

    fn is_finished(&self) -> bool {
        self.segment_index > self.path.bends.len()
    }

    fn segment_end(&self) -> DVec2 {
        *self.path.bends.get(self.segment_index).unwrap_or(&self.path.end)
    }

    fn segment_end_time(&self) -> f64 {
        let time =
            (self.distance_covered + self.segment_start.distance(self.segment_end())) / self.path_length;
        if self.segment_index < self.path.bends.len() && time < 1.0 { time } else { 1.0 }
    }

    fn advance(&mut self) {
        let end = self.segment_end();
        self.distance_covered += self.segment_start.distance(end);
        self.segment_start = end;
        self.segment_index += 1;
    }
}
