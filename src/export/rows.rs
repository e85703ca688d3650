use super::{CsvOptions, CsvWriter};
use crate::collection::DocumentId;
use crate::project::{Collection, Source, visit_rows};

/// Visits a header and then some rows, numbered across the sources, with all their columns, followed by those that
/// `cells` gives for each place among them. Several files share the columns that have the same name.
pub(super) fn visit_joined<Cells: AsRef<[String]>>(
    sources: &[Source],
    rows: &[u32],
    added: &[&str],
    cells: impl Fn(usize) -> Cells,
    mut visit: impl FnMut(&[&str]),
) {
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

    let header: Vec<String> = columns
        .iter()
        .map(|&(name, _)| if added.contains(&name) { format!("input_{name}") } else { name.into() })
        .collect();
    visit(&header.iter().map(String::as_str).chain(added.iter().copied()).collect::<Vec<_>>());
    visit_rows(sources, rows, |place, source, record| {
        let (more, mut row) = (cells(place), vec![""; columns.len()]);
        places[source].iter().enumerate().for_each(|(column, &place)| row[place] = record.cell(column));
        row.extend(more.as_ref().iter().map(String::as_str));
        visit(&row);
    });
}

/// The same for documents, as CSV.
pub(super) fn rows_csv<Cells: AsRef<[String]>>(
    collection: &Collection,
    documents: &[DocumentId],
    added: impl AsRef<[&'static str]>,
    options: CsvOptions,
    cells: impl Fn(usize) -> Cells,
) -> Vec<u8> {
    let mut writer = CsvWriter::new(options);
    visit_joined(&collection.sources, documents, added.as_ref(), cells, |row| {
        writer.row(row.iter().copied())
    });
    writer.finish()
}
