//! Which separator does a table use, and where is its header?

use std::cmp::Reverse;

use crate::import::WrittenDate;
use crate::import::column_names::claim_of;

const SEPARATORS: [u8; 4] = *b"\t,;|";

/// The separator of a table with one column: a byte that text does not hold.
const NO_SEPARATOR: u8 = 0x1f;

pub const ROWS_EXAMINED: usize = 200;
const MOST_TITLE_ROWS: usize = 30;

pub struct Dialect {
    pub separator: u8,
    /// Rows with some text that stand above the table.
    pub title_rows: usize,
    pub has_header: bool,
    pub width: usize,
    /// A space follows each separator, as people type it.
    pub is_padded: bool,
}

impl Dialect {
    pub fn sniff(opening: &str) -> Self {
        // A reader takes long to build, and every text file of a folder comes through here.
        let present = SEPARATORS.into_iter().filter(|separator| opening.as_bytes().contains(separator));
        let candidates: Vec<Sample> = present.map(|separator| Sample::new(opening, separator)).collect();
        let named = candidates.iter().filter_map(|sample| Some((sample, sample.named_header()?)));
        if let Some((sample, (row, _))) = named.min_by_key(|&(_, (row, names))| (Reverse(names), row)) {
            return sample.dialect(row, true);
        }
        let single = Sample::new(opening, NO_SEPARATOR);
        let regular = candidates.iter().filter(|sample| {
            sample.width > 1 && sample.regular * 3 >= sample.rows.len() * 2 && !sample.is_prose()
        });
        let sample = regular.min_by_key(|sample| Reverse(sample.regular * 100 / sample.rows.len()));
        let lone_header = single
            .rows
            .first()
            .is_some_and(|row| row.len() == 1 && claim_of(&row[0]).is_some_and(|claim| claim.exact));
        match sample.filter(|_| !lone_header) {
            Some(sample) => sample.by_shape(),
            None => single.by_shape(),
        }
    }

    /// For rows that a spreadsheet has already cut into cells.
    pub fn of_rows<'a>(rows: impl Iterator<Item = &'a [String]> + Clone) -> Self {
        let width = rows.clone().map(<[String]>::len).max().unwrap_or(0);
        let padded = |row: &[String]| {
            (0..width).map(|column| row.get(column).map_or("", |cell| cell.trim()).into()).collect()
        };
        let rows: Vec<Vec<String>> = rows.map(padded).collect();
        let sample =
            Sample { separator: NO_SEPARATOR, regular: rows.len(), rows, padding: Vec::new(), width };
        sample.named_header().map_or_else(|| sample.by_shape(), |(row, _)| sample.dialect(row, true))
    }

    /// Whether a text is plainly a table, though its name does not say so.
    pub fn is_evident(opening: &str) -> bool {
        if !opening.trim().contains(['\r', '\n']) {
            return false;
        }
        let dialect = Self::sniff(opening);
        let sample = Sample::new(opening, dialect.separator);
        let rows = sample.rows.get(dialect.title_rows..).unwrap_or_default();
        let Some((first, below)) = rows.split_first().filter(|(_, below)| !below.is_empty()) else {
            return false;
        };
        if dialect.width == 1 {
            return dialect.has_header && dialect.title_rows == 0 && first[0] == "text";
        }
        let fitting = below.iter().filter(|row| row.len() == dialect.width).count();
        let names = first.iter().filter(|cell| claim_of(cell).is_some_and(|claim| claim.exact)).count();
        let is_regular =
            below.len() >= 2 && fitting * 10 >= below.len() * 9 && dialect.title_rows <= below.len();
        let is_indented = rows.iter().all(|row| filled(row) < 2);
        let is_typed =
            dialect.is_padded || sample.padding.iter().filter(|&&padded| padded).count() * 2 > rows.len();
        (dialect.has_header && names >= 2 && (fitting * 2 >= below.len() || !dialect.is_padded))
            || (is_regular && !is_typed && !is_indented)
    }

    pub fn format(&self) -> &'static str {
        match self.separator {
            b',' => "CSV",
            b'\t' => "TSV",
            b';' => "CSV with semicolons",
            b'|' => "CSV with bars",
            _ => "one text a line",
        }
    }
}

/// The first rows as one separator would cut them.
struct Sample {
    separator: u8,
    rows: Vec<Vec<String>>,
    /// For each row, whether it has separators and a space after each.
    padding: Vec<bool>,
    /// The commonest number of cells, and how many rows have it.
    width: usize,
    regular: usize,
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn commonest(values: &[usize]) -> (usize, usize) {
    let counted = values.iter().map(|&value| (values.iter().filter(|&&other| other == value).count(), value));
    let (count, value) = counted.max().unwrap_or((0, 1));
    (value, count)
}

fn is_date(cell: &str) -> bool {
    WrittenDate::read(cell).is_date()
}

fn could_be_a_name(cell: &str) -> bool {
    cell.split_whitespace().count() <= 5 && !is_date(cell)
}

impl Sample {
    fn new(opening: &str, separator: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(opening.as_bytes());
        let rows = reader.records().flatten().map(|row| {
            let is_padded = row.len() > 1 && row.iter().skip(1).all(|cell| cell.starts_with(' '));
            (row.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>(), is_padded)
        });
        let (rows, padding): (Vec<_>, Vec<_>) =
            rows.filter(|(row, _)| filled(row) > 0).take(ROWS_EXAMINED).unzip();
        let (width, regular) = commonest(&rows.iter().map(Vec::len).collect::<Vec<_>>());
        Self { separator, rows, padding, width, regular }
    }

    fn is_padded(&self, row: usize) -> bool {
        self.padding.get(row) == Some(&true)
    }

    /// Sentences have commas too, with a space after them, but no dates between them.
    fn is_prose(&self) -> bool {
        let first = self.first_full_row();
        let is_sentence = |row: &[String]| {
            row.iter().any(|cell| cell.split_whitespace().count() > 2)
                && !row.iter().any(|cell| is_date(cell))
        };
        self.is_padded(first)
            && is_sentence(&self.rows[first])
            && (self.regular < self.rows.len() || self.rows[first][self.width - 1].ends_with(['.', '!', '?']))
    }

    /// The early row with the most known column names, and their number, if that is at least two.
    fn named_header(&self) -> Option<(usize, usize)> {
        let names = |row: &Vec<String>| {
            row.iter().filter(|cell| cell.split_whitespace().count() <= 3 && claim_of(cell).is_some()).count()
        };
        let early = self.rows.iter().take(MOST_TITLE_ROWS).enumerate();
        // A title is narrower than the table; after a full row, a row of known words is data.
        let first_full = self.first_full_row();
        let counted = early.filter(|&(place, row)| {
            place <= first_full || row.iter().all(|cell| claim_of(cell).is_some_and(|claim| claim.exact))
        });
        counted
            .map(|(place, row)| (place, names(row)))
            .filter(|&(_, names)| names >= 2)
            .min_by_key(|&(_, names)| Reverse(names))
    }

    fn first_full_row(&self) -> usize {
        let (usual, _) = commonest(&self.rows.iter().map(|row| filled(row)).collect::<Vec<_>>());
        let is_full = |row: &Vec<String>| {
            filled(row) >= usual || (filled(row) >= 2 && filled(row) + 1 == usual && row.len() == self.width)
        };
        self.rows.iter().take(MOST_TITLE_ROWS).position(is_full).unwrap_or(0)
    }

    /// With no known names, the first full row is the header unless it looks like the data.
    fn by_shape(&self) -> Dialect {
        let row = self.first_full_row();
        let is_header = self.rows.get(row).is_some_and(|cells| {
            let recurs = |(column, cell): (usize, &String)| {
                !cell.is_empty() && self.rows[row + 1..].iter().any(|below| below.get(column) == Some(cell))
            };
            let named = self.width > 1 || claim_of(&cells[0]).is_some_and(|claim| claim.exact);
            named && cells.iter().all(|cell| could_be_a_name(cell)) && !cells.iter().enumerate().any(recurs)
        });
        self.dialect(row, is_header)
    }

    fn dialect(&self, title_rows: usize, has_header: bool) -> Dialect {
        let width = if has_header { self.rows[title_rows].len() } else { self.width };
        Dialect {
            separator: self.separator,
            title_rows,
            has_header,
            width,
            is_padded: self.is_padded(title_rows),
        }
    }
}
