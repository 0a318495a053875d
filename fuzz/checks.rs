//! What the fuzz targets check, besides that nothing panics or hangs.

use hitpoly::tools::Problem;

/// Input may be refused, but an outline that the tools make themselves is always valid.
pub fn expect_no_invalid_outline<T>(result: Result<T, Problem>) -> Option<T> {
    if let Err(problem) = &result {
        assert!(!problem.message.starts_with("The outline is not valid"), "{}", problem.message);
    }
    result.ok()
}
