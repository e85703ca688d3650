//! Bytes that can be read from their start more than once, without being held in memory.

use std::cell::Cell;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use flate2::read::MultiGzDecoder;

use super::window::CHUNK_BYTES;
use crate::error::{Error, Result};

/// The most that is read whole, for a parser that cannot take its file in chunks.
pub const MAX_WHOLE_BYTES: u64 = 512 << 20;

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub trait Bytes {
    fn stream(&mut self) -> Result<Box<dyn Read + '_>>;

    /// If that is known without reading them.
    fn size(&self) -> Option<u64>;

    fn whole(&mut self) -> Result<Vec<u8>> {
        let too_large = || Error::too_large("a file of this kind", "512 MB");
        let size = self.size().unwrap_or(0);
        if size > MAX_WHOLE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        self.stream()?.take(MAX_WHOLE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_WHOLE_BYTES { Err(too_large()) } else { Ok(bytes) }
    }

    fn seekable(&mut self) -> Result<Box<dyn Seekable + '_>> {
        Ok(Box::new(Cursor::new(self.whole()?)))
    }
}

impl Bytes for &[u8] {
    fn stream(&mut self) -> Result<Box<dyn Read + '_>> {
        Ok(Box::new(*self))
    }

    fn size(&self) -> Option<u64> {
        Some(self.len() as u64)
    }
}

/// A file on disk or in the browser, where each read is costly.
pub struct Stored<'a, R> {
    file: BufReader<R>,
    position: u64,
    size: u64,
    progress: &'a dyn Fn(f64),
}

impl<'a, R: Read + Seek> Stored<'a, R> {
    pub fn new(mut file: R, progress: &'a dyn Fn(f64)) -> Result<Self> {
        let size = file.seek(SeekFrom::End(0))?;
        let capacity = size.clamp(1, CHUNK_BYTES as u64) as usize;
        Ok(Self { file: BufReader::with_capacity(capacity, file), position: size, size, progress })
    }
}

impl<R: Read + Seek> Read for Stored<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.position += read as u64;
        (self.progress)(self.position as f64 / self.size.max(1) as f64);
        Ok(read)
    }
}

impl<R: Read + Seek> Seek for Stored<'_, R> {
    /// Keeps the buffer where it can, since an archive is read in many short hops.
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let target = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
        };
        let target =
            target.and_then(|target| i64::try_from(target).ok()).ok_or(io::ErrorKind::InvalidInput)?;
        self.file.seek_relative(target - self.position as i64)?;
        self.position = target as u64;
        Ok(self.position)
    }
}

impl<R: Read + Seek> Bytes for Stored<'_, R> {
    fn stream(&mut self) -> Result<Box<dyn Read + '_>> {
        self.rewind()?;
        Ok(Box::new(self))
    }

    fn size(&self) -> Option<u64> {
        Some(self.size)
    }

    fn seekable(&mut self) -> Result<Box<dyn Seekable + '_>> {
        Ok(Box::new(self))
    }
}

/// How much a file and all that is nested in it may still unpack to.
pub struct Allowance(Cell<u64>);

impl Allowance {
    pub fn for_file_of(size: u64) -> Self {
        Self(Cell::new((2 << 30) + 100 * size))
    }

    pub fn spend(&self, bytes: u64) -> Result<()> {
        let left = self.0.get().checked_sub(bytes);
        self.0.set(left.ok_or(Error::too_large("the unpacked size", "2 GB plus 100 times the packed size"))?);
        Ok(())
    }
}

pub struct Gzipped<'a> {
    packed: &'a mut dyn Bytes,
    allowance: &'a Allowance,
    /// Bytes that are read twice are paid for once.
    paid: u64,
}

impl<'a> Gzipped<'a> {
    pub fn new(packed: &'a mut dyn Bytes, allowance: &'a Allowance) -> Self {
        Self { packed, allowance, paid: 0 }
    }
}

impl Bytes for Gzipped<'_> {
    fn stream(&mut self) -> Result<Box<dyn Read + '_>> {
        let bytes = MultiGzDecoder::new(self.packed.stream()?);
        Ok(Box::new(Metered { bytes, position: 0, paid: &mut self.paid, allowance: self.allowance }))
    }

    fn size(&self) -> Option<u64> {
        None
    }
}

struct Metered<'a, R> {
    bytes: R,
    position: u64,
    paid: &'a mut u64,
    allowance: &'a Allowance,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.position += read as u64;
        self.allowance.spend(self.position.saturating_sub(*self.paid)).map_err(io::Error::other)?;
        *self.paid = self.position.max(*self.paid);
        Ok(read)
    }
}
