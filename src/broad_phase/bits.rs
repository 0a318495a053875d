//! Iterates over a set that is kept as the bits of a word, such as a set of layers.

/// The indices of the bits that are set, lowest first.
#[inline]
pub(super) fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word: u64 = word.into();
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
