//! The user's rows, with their labels.

use serde::{Deserialize, Serialize};

use super::rows::visit_joined;
use super::{CsvOptions, CsvWriter};
use crate::collection::{DocumentId, Table, TableBuilder};
use crate::project::{Desk, LABEL_COLUMNS, LabelOrigin, ROW_COLUMN, Source};
use crate::select::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhichRows {
    /// Those that came with no label.
    Unlabelled,
    /// Excluded rows too.
    All,
    /// What is left of the audit's sample, with an empty column for the label.
    AuditSample,
}

pub struct LabelledRows<'a> {
    desk: &'a Desk<'a>,
    tables: Vec<Source>,
    /// For each row of the tables, unless it is excluded.
    documents: Vec<Option<DocumentId>>,
    rows: Vec<u32>,
    is_blind: bool,
    is_numbered: bool,
}

pub(super) fn prediction_cells(name: &str, label: Label) -> [String; 2] {
    [name.to_owned(), format!("{:.4}", label.confidence)]
}

impl<'a> LabelledRows<'a> {
    pub fn new(desk: &'a Desk<'a>, which: WhichRows) -> Self {
        let mut wanted: Vec<DocumentId> = match which {
            WhichRows::Unlabelled => desk.open().map(|standing| standing.document).collect(),
            WhichRows::All => Vec::new(),
            WhichRows::AuditSample => desk.audit_queue(),
        };
        wanted.sort_unstable();
        let (tables, documents) = desk.target.whole_tables();
        let is_wanted = |&row: &u32| {
            which == WhichRows::All
                || documents[row as usize].is_some_and(|document| wanted.binary_search(&document).is_ok())
        };
        Self {
            desk,
            tables,
            rows: (0..documents.len() as u32).filter(is_wanted).collect(),
            documents,
            is_blind: which == WhichRows::AuditSample,
            is_numbered: desk.target.own_ids().is_none(),
        }
    }

    fn added(&self) -> Vec<&'static str> {
        let labels = if self.is_blind { &LABEL_COLUMNS[2..3] } else { &LABEL_COLUMNS };
        labels.iter().copied().chain(self.is_numbered.then_some(ROW_COLUMN)).collect()
    }

    fn cells(&self, row: u32) -> Vec<String> {
        let standing = self.documents[row as usize].map(|document| self.desk.standing(document));
        let name = |class| self.desk.classes.name(class).to_owned();
        let predicted = standing
            .and_then(|standing| standing.predicted)
            .map(|label| prediction_cells(&name(label.class), label));
        let outcome = match standing {
            Some(standing) => standing.outcome().map(|(class, origin)| [name(class), origin.to_string()]),
            None => Some([String::new(), LabelOrigin::Excluded.to_string()]),
        };
        let mut cells = if self.is_blind {
            vec![String::new()]
        } else {
            [predicted, outcome].map(Option::unwrap_or_default).concat()
        };
        cells.extend(self.is_numbered.then(|| (row + 1).to_string()));
        cells
    }

    fn visit(&self, visit: impl FnMut(&[&str])) {
        visit_joined(&self.tables, &self.rows, &self.added(), |place| self.cells(self.rows[place]), visit);
    }

    pub fn csv(&self, options: CsvOptions) -> Vec<u8> {
        let mut writer = CsvWriter::new(options);
        self.visit(|row| writer.row(row.iter().copied()));
        writer.finish()
    }

    pub fn table(&self) -> Table {
        let (mut header, mut rows) = (None, TableBuilder::default());
        self.visit(|row| match header {
            None => header = Some(row.iter().map(|&name| name.to_owned()).collect()),
            Some(_) => rows.push(0, row.iter().copied()),
        });
        rows.finish(header.unwrap_or_default())
    }
}
