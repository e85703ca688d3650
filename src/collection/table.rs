//! A file's rows as they were written, compressed in blocks.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_bytes::ByteBuf;

/// Small enough to unpack for one row, large enough to compress well.
const BLOCK_BYTES: usize = 256 << 10;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub blocks: Vec<Block>,
    pub rows: usize,
    /// Of all the cells, unpacked.
    pub text_bytes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    first_row: usize,
    text_bytes: usize,
    pub rows: usize,
    /// Shared, so that a table with a few rows left out costs only the blocks that held them.
    packed: Arc<ByteBuf>,
}

/// The rows of one block, unpacked.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Rows {
    #[serde(deserialize_with = "checked_text")]
    text: String,
    cell_ends: Vec<u32>,
    row_ends: Vec<u32>,
    lines: Vec<u32>,
}

/// The standard library's check is slow on text with accents.
fn checked_text<'de, D: Deserializer<'de>>(bytes: D) -> Result<String, D::Error> {
    simdutf8::basic::from_utf8(<&[u8]>::deserialize(bytes)?).map(String::from).map_err(D::Error::custom)
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    text: &'a str,
    start: u32,
    ends: &'a [u32],
    /// Where the row starts in its file, from 1.
    pub line: u32,
}

impl<'a> Record<'a> {
    /// Empty where the row is shorter than the header.
    pub fn cell(self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(self.start, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.ends.len()).map(move |column| self.cell(column))
    }
}

impl Rows {
    pub fn record(&self, row: usize) -> Record<'_> {
        let first = row.checked_sub(1).map_or(0, |before| self.row_ends[before] as usize);
        Record {
            text: &self.text,
            start: first.checked_sub(1).map_or(0, |before| self.cell_ends[before]),
            ends: &self.cell_ends[first..self.row_ends[row] as usize],
            line: self.lines[row],
        }
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.lines.len()).map(|row| self.record(row))
    }
}

impl Block {
    pub fn unpack(&self) -> Rows {
        let bytes = lz4_flex::block::decompress_size_prepended(&self.packed).expect("we packed this block");
        postcard::from_bytes(&bytes).expect("we encoded this block")
    }
}

impl Table {
    /// Visits the given rows. Each block is unpacked once if they ascend.
    pub fn visit(&self, rows: impl Iterator<Item = usize>, mut visit: impl FnMut(Record)) {
        let mut open = (usize::MAX, Rows::default());
        for row in rows {
            let block = self.blocks.partition_point(|block| block.first_row <= row) - 1;
            if open.0 != block {
                open = (block, self.blocks[block].unpack());
            }
            visit(open.1.record(row - self.blocks[block].first_row));
        }
    }

    /// The table with only some of its rows.
    pub fn filtered(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut kept = TableBuilder::default();
        for block in &self.blocks {
            let numbers = block.first_row..block.first_row + block.rows;
            if numbers.clone().all(&is_kept) {
                kept.push_block(block.clone());
            } else {
                self.visit(numbers.filter(|&row| is_kept(row)), |record| {
                    kept.push(record.line, record.cells())
                });
            }
        }
        kept.finish(self.columns.clone())
    }

    /// Visits a few hundred rows, in runs spread from the first row to the last.
    pub fn visit_sample(&self, visit: impl FnMut(Record)) {
        const RUNS: usize = 16;
        const RUN: usize = 32;
        let stride = self.rows.div_ceil(RUNS).max(RUN);
        let starts = (0..self.rows).step_by(stride);
        self.visit(starts.flat_map(|start| start..self.rows.min(start + RUN)), visit);
    }
}

#[derive(Default)]
pub struct TableBuilder {
    table: Table,
    open: Rows,
}

impl TableBuilder {
    pub fn push<'a>(&mut self, line: u32, cells: impl Iterator<Item = &'a str>) {
        for cell in cells {
            self.open.text.push_str(cell);
            self.open.cell_ends.push(self.open.text.len() as u32);
        }
        self.open.row_ends.push(self.open.cell_ends.len() as u32);
        self.open.lines.push(line);
        if self.open.text.len() + self.open.cell_ends.len() >= BLOCK_BYTES {
            self.close_block();
        }
    }

    /// The rows of a small table are packed anew, or a folder would have a block for each file.
    pub fn append(&mut self, table: Table) {
        match table.blocks.len() {
            1 => table.visit(0..table.rows, |record| self.push(record.line, record.cells())),
            _ => table.blocks.into_iter().for_each(|block| self.push_block(block)),
        }
    }

    fn push_block(&mut self, block: Block) {
        self.close_block();
        let first_row = self.table.rows;
        self.table.rows += block.rows;
        self.table.text_bytes += block.text_bytes as u64;
        self.table.blocks.push(Block { first_row, ..block });
    }

    pub fn rows(&self) -> usize {
        self.table.rows + self.open.lines.len()
    }

    fn close_block(&mut self) {
        let rows = std::mem::take(&mut self.open);
        if rows.lines.is_empty() {
            return;
        }
        let bytes = postcard::to_allocvec(&rows).expect("rows can always be encoded");
        let mut packed = lz4_flex::block::compress_prepend_size(&bytes);
        packed.shrink_to_fit();
        self.push_block(Block {
            first_row: 0,
            text_bytes: rows.text.len(),
            rows: rows.lines.len(),
            packed: Arc::new(packed.into()),
        });
    }

    pub fn finish(mut self, columns: Vec<String>) -> Table {
        self.close_block();
        Table { columns, ..self.table }
    }
}
