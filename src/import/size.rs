//! How much a collection may hold.

use crate::collection::Table;
use crate::error::{Error, Result};

const MAX_RECORDS: usize = 10_000_000;

/// A browser's worker has 4 GB, in which the texts and their counted words must fit together.
pub const MAX_TEXT_BYTES: u64 = if usize::BITS == 32 { 1_250_000_000 } else { 8_000_000_000 };

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub records: usize,
    pub text_bytes: u64,
}

impl Size {
    pub fn of<'a>(tables: impl Iterator<Item = &'a Table>) -> Self {
        let mut size = Self::default();
        tables.for_each(|table| size.add(table));
        size
    }

    pub fn add(&mut self, table: &Table) {
        self.records += table.rows;
        self.text_bytes += table.text_bytes;
    }

    pub fn check(self) -> Result<()> {
        if self.records > MAX_RECORDS {
            Err(Error::too_large("the number of records", "10 million"))
        } else if self.text_bytes > MAX_TEXT_BYTES {
            Err(Error::too_large("the amount of text", "1.25 GB in a browser, or 8 GB on the command line"))
        } else {
            Ok(())
        }
    }
}
