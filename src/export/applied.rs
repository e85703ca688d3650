//! The user's rows, with the labels of a saved model.

use super::CsvOptions;
use super::labelled::prediction_cells;
use super::rows::rows_csv;
use crate::collection::DocumentId;
use crate::project::{Collection, LABEL_COLUMNS, LabelOrigin, ROW_COLUMN};
use crate::select::Label;

/// With the columns that training gives, for a label to each document.
pub fn applied_csv(
    target: &Collection,
    classes: &[String],
    labels: &[Label],
    options: CsvOptions,
) -> Vec<u8> {
    let documents: Vec<DocumentId> = target.dataset.documents().collect();
    let is_numbered = target.own_ids().is_none();
    let added: Vec<_> = LABEL_COLUMNS.into_iter().chain(is_numbered.then_some(ROW_COLUMN)).collect();
    rows_csv(target, &documents, added, options, |place| {
        let name = &classes[labels[place].class.index()];
        let outcome = [name.clone(), LabelOrigin::Predicted.to_string()];
        let mut cells = [prediction_cells(name, labels[place]), outcome].concat();
        cells.extend(is_numbered.then(|| (place + 1).to_string()));
        cells
    })
}
