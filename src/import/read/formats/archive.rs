//! Zip files. Each member is read as a file of its own, without being unpacked into memory.

use std::io::Read;

use zip::ZipArchive;

use super::{Format, Reader};
use crate::error::{Error, Result};
use crate::import::read::bytes::{Bytes, Seekable};
use crate::import::read::damaged;
use crate::import::read::importer::{Importer, Place};

pub const FORMAT: Format =
    Format { name: "zip", recognises: |opening| opening.is_zip(), reader: Reader::Container(read) };

fn read(importer: &mut Importer, place: &Place, bytes: &mut dyn Bytes) -> Result<()> {
    let mut archive = importer.looking_ahead(|| ZipArchive::new(bytes.seekable()?).map_err(damaged))?;
    if ["[Content_Types].xml", "META-INF/manifest.xml"]
        .iter()
        .any(|name| archive.index_for_name(name).is_some())
    {
        return Err(Error::Unsupported("a presentation or another kind of office file".into()));
    }
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        let path = entry
            .name()
            .map_or_else(|_| String::from_utf8_lossy(entry.name_raw()).into_owned(), String::from);
        if path.ends_with(['/', '\\']) {
            continue;
        }
        let (inner, size) = (place.member(&path), entry.size());
        let allowed = if entry.encrypted() { Err(Error::Locked) } else { importer.allowance.spend(size) };
        let outcome = allowed
            .and_then(|()| importer.import(&inner, &mut Member { archive: &mut archive, index, size }));
        importer.spare_the_rest(&inner, outcome)?;
    }
    Ok(())
}

struct Member<'a, 'b> {
    archive: &'a mut ZipArchive<Box<dyn Seekable + 'b>>,
    index: usize,
    size: u64,
}

impl Bytes for Member<'_, '_> {
    /// One byte past the declared size is enough to reach the checksum, and no more is allowed for.
    fn stream(&mut self) -> Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.archive.by_index(self.index).map_err(damaged)?.take(self.size + 1)))
    }

    fn size(&self) -> Option<u64> {
        Some(self.size)
    }
}
