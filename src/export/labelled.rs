use super::{CsvOptions, CsvWriter};
use crate::project::Labelling;
use crate::select::Label;

const ADDED_COLUMNS: [&str; 2] = ["predicted_label", "confidence"];

/// The labelled rows with all their columns, then the label and its confidence. Several files
/// share the columns that have the same name.
pub fn labelled_csv(labelling: &Labelling, options: CsvOptions) -> Vec<u8> {
    let sources = &labelling.target.sources;
    let mut columns: indexmap::IndexSet<(&str, usize)> = Default::default();
    let places: Vec<Vec<usize>> = sources
        .iter()
        .map(|source| {
            let mut repeats: foldhash::HashMap<&str, usize> = Default::default();
            let names = source.file.table.columns.iter().map(String::as_str);
            names
                .map(|name| {
                    columns
                        .insert_full((name, *repeats.entry(name).and_modify(|seen| *seen += 1).or_default()))
                        .0
                })
                .collect()
        })
        .collect();

    let mut writer = CsvWriter::new(options);
    let header: Vec<String> = columns
        .iter()
        .map(|&(name, _)| if ADDED_COLUMNS.contains(&name) { format!("input_{name}") } else { name.into() })
        .collect();
    writer.row(header.iter().map(String::as_str).chain(ADDED_COLUMNS));
    labelling.target.visit(&labelling.documents, |place, source, record| {
        let mut cells = vec![""; columns.len()];
        places[source].iter().enumerate().for_each(|(column, &place)| cells[place] = record.cell(column));
        let Label { class, confidence, .. } = labelling.labels[place];
        let confidence = format!("{confidence:.4}");
        writer.row(cells.into_iter().chain([labelling.report.classes[class.index()].as_str(), &confidence]));
    });
    writer.finish()
}
