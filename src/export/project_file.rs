//! The pieces of a project file. Each is a gzip member, so that they can be made side by side, stored
//! apart and joined with no more work.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::collection::Block;
use crate::import::{Imported, PROJECT_ENDING, PROJECT_OPENING, PROJECT_VERSION, TableHeading};
use crate::project::SavedWork;

const BLOCKS_PER_PIECE: usize = 8;

#[derive(Debug, Serialize, Deserialize)]
pub enum ProjectPiece {
    Line(String),
    Rows(Vec<Block>),
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a project is plain data")
}

impl ProjectPiece {
    /// The start of the file, which is all that changes as the user works.
    pub fn head(work: &SavedWork) -> Self {
        Self::Line(format!("{PROJECT_OPENING}{PROJECT_VERSION}}}\n{}", json(work)))
    }

    /// The rest.
    pub fn body<'a>(files: impl Iterator<Item = &'a Imported>) -> Vec<Self> {
        let of_file = |Imported { table, report, provenance, .. }: &'a Imported| {
            let heading = TableHeading {
                columns: table.columns.clone(),
                rows: table.rows,
                report: report.clone(),
                provenance: provenance.clone(),
            };
            [Self::Line(json(&heading))]
                .into_iter()
                .chain(table.blocks.chunks(BLOCKS_PER_PIECE).map(|blocks| Self::Rows(blocks.to_vec())))
        };
        files.flat_map(of_file).chain([Self::Line(PROJECT_ENDING.into())]).collect()
    }

    pub fn bytes(self) -> Vec<u8> {
        let lines = match self {
            Self::Line(line) => line + "\n",
            Self::Rows(blocks) => {
                let of_block = |block: &Block| -> String {
                    block
                        .unpack()
                        .records()
                        .map(|record| json(&(record.line, record.cells().collect::<Vec<_>>())) + "\n")
                        .collect()
                };
                blocks.iter().map(of_block).collect()
            }
        };
        gzipped(lines.as_bytes())
    }
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("writing to memory does not fail")
}
