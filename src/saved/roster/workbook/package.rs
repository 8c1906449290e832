//! Unpacks a workbook within a limit, so that the library sees only bytes that were counted.

use std::io;
use std::io::{Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::census::Census;
use super::fault::{damaged, too_big};
use crate::notation::Refusal;

const LARGEST_UNPACKED: usize = 10_000_000;

/// The archive again, with only its XML and no compression.
pub(super) fn unpack(bytes: &[u8], census: &mut Census) -> Result<Metered<Vec<u8>>, Refusal> {
    let mut archive = ZipArchive::new(Metered::new(bytes)).map_err(damaged)?;
    let names: Vec<_> = archive.file_names_raw().collect();
    let wanted: Vec<_> = (0..names.len()).filter(|index| is_xml(names[*index])).collect();

    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut unpacked = ZipWriter::new(Cursor::new(Vec::new()));
    let mut room = LARGEST_UNPACKED;
    for index in wanted {
        let part = archive.by_index(index).map_err(damaged)?;
        unpacked.start_file(part.name().map_err(damaged)?, stored).map_err(damaged)?;
        // The size that a part declares may be a lie, so what comes out is counted.
        let mut xml = Vec::new();
        part.take(room as u64 + 1).read_to_end(&mut xml).map_err(damaged)?;
        room = room.checked_sub(xml.len()).ok_or_else(|| {
            too_big(&format!("unpacks to over {} MB", LARGEST_UNPACKED / 1_000_000))
        })?;
        unpacked.write_all(census.take(&xml)?).map_err(damaged)?;
    }
    Ok(Metered::new(unpacked.finish().map_err(damaged)?.into_inner()))
}

fn is_xml(name: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(b".xml") || name.ends_with(b".rels")
}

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
