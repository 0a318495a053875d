//! What the fuzz targets check, besides that nothing panics or hangs.

use hitpoly_tools::{LevelOptions, Levels, Problem, TraceOptions, preview_level};

/// Input may be refused, but an outline that the tools make themselves is always valid.
pub fn expect_no_invalid_outline<T>(result: Result<T, Problem>) -> Option<T> {
    if let Err(problem) = &result {
        assert!(
            !["crossing", "strayHole", "noArea", "invalidShape"].contains(&problem.note.key),
            "{problem:?}"
        );
    }
    result.ok()
}

/// Reads a map. Whatever follows a zero byte stands for every file that the map names, and for its project.
pub fn check_levels(
    bytes: &[u8],
    read: impl Fn(&[u8], &dyn Fn(&str) -> Option<Vec<u8>>, &LevelOptions) -> Result<Levels, Problem>,
) {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (map, linked) = (files.next().unwrap_or_default(), files.next());
    let tracing =
        TraceOptions { threshold: None, tolerance: 1.0, max_points: None, min_area: 4.0, holes: true };
    let trace_tiles = linked.is_some_and(|file| file.starts_with(b"\x89PNG")).then_some(tracing);
    let project = linked.filter(|file| file.starts_with(b"{")).map(|_| "game.tiled-project".into());
    let options = LevelOptions { layers: None, tolerance: 0.25, trace_tiles, project };
    let Ok(found) = read(map, &|_| linked.map(Vec::from), &options) else { return };
    // Drawing is slow, so only some inputs get that far.
    for level in found.levels.iter().take(usize::from(bytes.len().is_multiple_of(16))) {
        let _ = preview_level(level);
    }
}
