use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

/// Bytes that can be read only so much in all. An archive may point many parts, or many sheets,
/// at the same bytes.
pub(super) struct Metered<Bytes> {
    cursor: Cursor<Bytes>,
    left: usize,
}

impl<Bytes: AsRef<[u8]>> Metered<Bytes> {
    /// A sound archive's sheets are read twice, and its directory is searched for.
    pub fn new(bytes: Bytes) -> Self {
        Self { left: 3 * bytes.as_ref().len() + 1_000_000, cursor: Cursor::new(bytes) }
    }
}

impl<Bytes: AsRef<[u8]>> Read for Metered<Bytes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.cursor.read(buffer)?;
        self.left = self.left.checked_sub(count).ok_or(ErrorKind::QuotaExceeded)?;
        Ok(count)
    }
}

impl<Bytes: AsRef<[u8]>> Seek for Metered<Bytes> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(to)
    }
}
