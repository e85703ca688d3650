//! The user's rows, with their labels.

use serde::{Deserialize, Serialize};

use super::CsvOptions;
use super::rows::{rows_csv, visit_rows};
use crate::collection::{DocumentId, Table, TableBuilder};
use crate::project::{Desk, LABEL_COLUMNS, ROW_COLUMN};
use crate::select::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhichRows {
    /// Those that came with no label.
    Unlabelled,
    All,
    /// What is left of the audit's sample, with an empty column for the label.
    AuditSample,
}

pub struct LabelledRows<'a> {
    desk: &'a Desk<'a>,
    documents: Vec<DocumentId>,
    is_blind: bool,
    is_numbered: bool,
}

pub(super) fn prediction_cells(name: &str, label: Label) -> [String; 2] {
    [name.to_owned(), format!("{:.4}", label.confidence)]
}

impl<'a> LabelledRows<'a> {
    pub fn new(desk: &'a Desk<'a>, which: WhichRows) -> Self {
        let mut documents: Vec<DocumentId> = match which {
            WhichRows::Unlabelled => desk.open().map(|standing| standing.document).collect(),
            WhichRows::All => desk.target.dataset.documents().collect(),
            WhichRows::AuditSample => desk.audit_queue(),
        };
        documents.sort_unstable();
        Self {
            desk,
            documents,
            is_blind: which == WhichRows::AuditSample,
            is_numbered: desk.target.own_ids().is_none(),
        }
    }

    fn added(&self) -> Vec<&'static str> {
        let labels = if self.is_blind { &LABEL_COLUMNS[2..3] } else { &LABEL_COLUMNS };
        labels.iter().copied().chain(self.is_numbered.then_some(ROW_COLUMN)).collect()
    }

    fn cells(&self, place: usize) -> Vec<String> {
        let standing = self.desk.standing(self.documents[place]);
        let name = |class| self.desk.classes.name(class).to_owned();
        let predicted = standing.predicted.map(|label| prediction_cells(&name(label.class), label));
        let outcome = standing.outcome().map(|(class, origin)| [name(class), origin.to_string()]);
        let mut cells = if self.is_blind {
            vec![String::new()]
        } else {
            [predicted, outcome].map(Option::unwrap_or_default).concat()
        };
        cells.extend(self.is_numbered.then(|| (standing.document + 1).to_string()));
        cells
    }

    pub fn csv(&self, options: CsvOptions) -> Vec<u8> {
        rows_csv(self.desk.target, &self.documents, self.added(), options, |place| self.cells(place))
    }

    pub fn table(&self) -> Table {
        let (mut header, mut rows) = (None, TableBuilder::default());
        visit_rows(
            self.desk.target,
            &self.documents,
            &self.added(),
            |place| self.cells(place),
            |row| match header {
                None => header = Some(row.iter().map(|&name| name.to_owned()).collect()),
                Some(_) => rows.push(0, row.iter().copied()),
            },
        );
        rows.finish(header.unwrap_or_default())
    }
}
