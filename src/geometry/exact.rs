//! Sums and products of floats with no rounding, for the ties that plain floats cannot settle.
//!
//! `robust` decides the side of a line. Distances to circles and the sides of a direction need other
//! polynomials, and it keeps its arithmetic private. A number here is a sum of floats that share no bits.

use std::cmp::Ordering;

/// Degree four over doubles needs a few hundred bits. Only inputs of wildly different size fill this.
const CAPACITY: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Exact {
    /// Smallest first.
    terms: [f64; CAPACITY],
    len: usize,
}

impl Exact {
    pub fn difference(a: f64, b: f64) -> Self {
        let mut result = Self { terms: [0.0; CAPACITY], len: 0 };
        result.add(a);
        result.add(-b);
        result
    }

    /// `a * b + sign * c * d`, where `sign` is 1 or -1.
    pub fn products(a: &Self, b: &Self, sign: f64, c: &Self, d: &Self) -> Self {
        let mut result = Self::difference(0.0, 0.0);
        result.add_product(1.0, a, b);
        result.add_product(sign, c, d);
        result
    }

    pub fn add_product(&mut self, sign: f64, a: &Self, b: &Self) {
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

    fn add(&mut self, mut carry: f64) {
        if carry == 0.0 {
            return;
        }
        // When full, the smallest term goes: it lies far below any pixel.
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

fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// WebAssembly has no fused multiply-add, so each factor is split into halves whose products are exact.
fn two_product(a: f64, b: f64) -> (f64, f64) {
    let halves = |value: f64| {
        let scaled = value * 134_217_729.0;
        let high = scaled - (scaled - value);
        (high, value - high)
    };
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let product = a * b;
    (product, a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low))
}
