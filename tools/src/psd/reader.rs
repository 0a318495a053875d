//! Big-endian fields, read without ever passing the end.

use crate::problem::{Problem, Result, note};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: u64) -> Result<&'a [u8]> {
        let split = usize::try_from(count).ok().and_then(|count| self.0.split_at_checked(count));
        let (taken, rest) = split.ok_or_else(|| damaged("psdCutShort"))?;
        self.0 = rest;
        Ok(taken)
    }

    /// An unsigned number that is `width` bytes wide.
    pub fn number(&mut self, width: u64) -> Result<u64> {
        Ok(self.take(width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// The bytes that follow their own length, which is `width` bytes wide.
    pub fn section(&mut self, width: u64) -> Result<Reader<'a>> {
        let length = self.number(width)?;
        self.take(length).map(Reader)
    }

    /// Skips the padding after `length` bytes. The last item of a section may lack it.
    pub fn align(&mut self, length: usize, multiple: usize) {
        self.0 = self.0.get(length.next_multiple_of(multiple) - length..).unwrap_or_default();
    }

    /// A name after its one-byte length, in the code page of the machine that saved it. Which one that
    /// was is not recorded, so a name that is not UTF-8 comes back empty.
    pub fn legacy_name(&mut self, multiple: usize) -> Result<String> {
        let bytes = self.section(1)?.0;
        self.align(bytes.len() + 1, multiple);
        Ok(std::str::from_utf8(bytes).unwrap_or_default().into())
    }

    pub fn unicode_name(&mut self) -> Result<String> {
        let length = self.number(4)?;
        let units: Vec<_> =
            self.take(length * 2)?.as_chunks().0.iter().map(|&u| u16::from_be_bytes(u)).collect();
        Ok(String::from_utf16_lossy(&units).trim_end_matches('\0').into())
    }
}

/// `cause` is the key of a message.
pub(super) fn damaged(cause: &'static str) -> Problem {
    Problem::file(note!("psdDamaged", cause = note!(cause)))
}
