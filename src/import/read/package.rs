//! The zip file inside an office document.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Cursor, Read};

use zip::ZipArchive;

use super::bytes::MAX_WHOLE_BYTES;
use super::{damaged, xml};
use crate::error::{Error, Result};

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    /// Refuses one that would unpack to far more than any real document does.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        let sizes = (0..archive.len()).filter_map(|member| Some(archive.by_index_data(member).ok()?.size()));
        if sizes.fold(0, u64::saturating_add) > MAX_WHOLE_BYTES / 2 + 50 * file.len() as u64 {
            return Err(Error::too_large("the unpacked size", "256 MB plus 50 times the packed size"));
        }
        Ok(Self(archive))
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.index_for_name(part).is_some()
    }

    pub fn part(&mut self, name: &str) -> Result<impl BufRead> {
        let part = self.0.by_name(name).map_err(damaged)?;
        let size = part.size();
        Ok(BufReader::new(part.take(size)))
    }

    /// Empty if the part is missing or damaged, since the text is worth having without it.
    pub fn fields(&mut self, name: &str) -> BTreeMap<String, String> {
        self.part(name).and_then(xml::fields).unwrap_or_default()
    }
}
