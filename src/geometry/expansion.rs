//! Exact sums and products of floats, by Shewchuk's floating-point expansions: a number is held as a sum of
//! floats whose bits do not overlap.
//!
//! The `robust` crate decides which side of a line a point is on. Distances to circles and angles between
//! directions need other polynomials, and that crate keeps its arithmetic private.

use std::cmp::Ordering;

/// The most terms in an expansion. A polynomial of degree four needs a few hundred bits, so only inputs of
/// wildly different magnitudes reach this.
const CAPACITY: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct FloatExpansion {
    /// In order of rising magnitude.
    terms: [f64; CAPACITY],
    len: usize,
}

impl FloatExpansion {
    pub const ZERO: Self = Self { terms: [0.0; CAPACITY], len: 0 };

    pub fn difference(a: f64, b: f64) -> Self {
        let mut result = Self::ZERO;
        result.add(a);
        result.add(-b);
        result
    }

    /// `a * b + sign * c * d`, where `sign` is 1 or -1.
    pub fn products(a: &Self, b: &Self, sign: f64, c: &Self, d: &Self) -> Self {
        let mut result = Self::ZERO;
        result.add_product(1.0, a, b);
        result.add_product(sign, c, d);
        result
    }

    /// Adds `sign * a * b`, where `sign` is 1 or -1.
    pub fn add_product(&mut self, sign: f64, a: &Self, b: &Self) {
        debug_assert!(sign.abs() == 1.0);
        for &x in a.terms() {
            for &y in b.terms() {
                let (product, error) = two_product(sign * x, y);
                self.add(error);
                self.add(product);
            }
        }
    }

    pub fn sign(&self) -> Ordering {
        self.terms().last().map_or(Ordering::Equal, |largest| largest.total_cmp(&0.0))
    }

    fn terms(&self) -> &[f64] {
        &self.terms[..self.len]
    }

    /// Shewchuk's Grow-Expansion, with zero elimination.
    fn add(&mut self, mut carry: f64) {
        if carry == 0.0 {
            return;
        }
        // A full expansion drops its smallest term, which is far smaller than any pixel.
        let first = usize::from(self.len == CAPACITY);
        let mut kept = 0;
        for index in first..self.len {
            let error;
            (carry, error) = two_sum(carry, self.terms[index]);
            self.terms[kept] = error;
            kept += usize::from(error != 0.0);
        }
        self.terms[kept] = carry;
        self.len = kept + usize::from(carry != 0.0);
    }
}

/// The rounded sum and its rounding error (Knuth's Two-Sum).
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// The rounded product and its rounding error (Dekker's Two-Product).
///
/// WebAssembly has no fused multiply-add, so each factor is split into halves whose products are exact.
fn two_product(a: f64, b: f64) -> (f64, f64) {
    const SPLITTER: f64 = ((1 << 27) + 1) as f64;
    let halves = |value: f64| {
        let scaled = value * SPLITTER;
        let high = scaled - (scaled - value);
        (high, value - high)
    };
    let (a_high, a_low) = halves(a);
    let (b_high, b_low) = halves(b);
    let product = a * b;
    (product, a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low))
}
