//! Damaged copies of the fixtures, and of texts for the tagger. Whatever they hold, nothing may panic
//! outside a guarded parser. `TIDEMARK_FUZZ_CASES` makes the run longer.

use pollster::block_on;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tidemark::export::ExpressionFormat;

use crate::files::*;
use crate::support::seeded;

const PIECES: [&str; 40] = [
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    "&",
    ",",
    ":",
    "%",
    "\n",
    "\r",
    "\n\n",
    "\t",
    "\0",
    "é",
    "\u{301}",
    "İ",
    "😀",
    "\u{feff}",
    "-",
    "/",
    "0",
    "9999",
    "99999999999999999999",
    "-1",
    "1e308",
    "\nFrom ",
    "\n> ",
    " wrote:\n",
    "\nER  -\n",
    "\n@a{",
    "<blockquote>",
    " years ago ",
    " next week ",
    " 31 Dec 9999 ",
    "\nFrom: a@b\nSent: 1:00\nSubject: \n",
];

#[derive(Clone, Debug)]
enum Damage {
    Insert(Index, &'static str),
    Overwrite(Index, u8),
    Remove(Index, usize),
    Copy(Index, Index, usize),
    Cut(Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        8 => (any::<Index>(), select(&PIECES[..])).prop_map(|(at, piece)| Damage::Insert(at, piece)),
        4 => any::<(Index, u8)>().prop_map(|(at, byte)| Damage::Overwrite(at, byte)),
        4 => (any::<Index>(), 1..30usize).prop_map(|(at, length)| Damage::Remove(at, length)),
        4 => (any::<(Index, Index)>(), 1..80usize).prop_map(|((from, to), length)| Damage::Copy(from, to, length)),
        1 => any::<Index>().prop_map(Damage::Cut),
    ]
}

impl Damage {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let size = bytes.len();
        let span = |at: &Index, length: usize| at.index(size + 1)..size.min(at.index(size + 1) + length);
        let (replaced, with) = match self {
            Self::Insert(at, piece) => (span(at, 0), piece.as_bytes().to_vec()),
            Self::Overwrite(at, byte) => (span(at, 1), vec![*byte]),
            Self::Remove(at, length) => (span(at, *length), Vec::new()),
            Self::Copy(from, to, length) => (span(to, 0), bytes[span(from, *length)].to_vec()),
            Self::Cut(at) => (span(at, size), Vec::new()),
        };
        bytes.splice(replaced, with);
    }
}

/// The fixtures, the files in those that are folders, a table, and the tagger's hard cases.
fn seeds() -> Vec<File> {
    let mut names = Vec::from_iter(
        fixtures().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    let mut seeds =
        Vec::from_iter(names.iter().filter(|name| *name != "far-cell.xlsx").map(|name| fixture(name)));
    let folders = seeds.iter().filter(|(name, _)| name.ends_with(".zip"));
    let members = Vec::from_iter(folders.flat_map(|(name, bytes)| {
        unzipped(bytes).unwrap().into_iter().take(if name == "private.zip" { 3 } else { 1 })
    }));
    seeds.extend(members);
    seeds.push(file(
        "a.csv",
        "Title\nid;date;label;text\n1;15/03/2001;A;\"one; two\n\"\"three\"\"\"\n2;2003 Q2;B;next May\n",
    ));
    seeds.extend(include_str!("../data/pitfalls.jsonl").lines().map(|line| file("a.jsonl", line)));
    seeds
}

fn cases() -> u32 {
    std::env::var("TIDEMARK_FUZZ_CASES").map_or(400, |cases| cases.parse().unwrap())
}

#[test]
fn a_damaged_file_gives_documents_or_a_refusal() {
    let seeds = seeds();
    proptest!(seeded(cases()), |(seed: Index, member: Option<Index>, damages in prop::collection::vec(damage(), 1..8))| {
        let (name, mut bytes) = seed.get(&seeds).clone();
        // Damage to a zip file's own bytes seldom gets past its checksums.
        match member.zip(unzipped(&bytes)) {
            Some((member, mut members)) => {
                damages.iter().for_each(|damage| damage.apply(&mut member.get_mut(&mut members).1));
                bytes = zipped(&members);
            }
            None => damages.iter().for_each(|damage| damage.apply(&mut bytes)),
        }
        if let Ok(session) = try_open([(name, bytes)], &Default::default()) {
            let summary = session.summary(None).unwrap();
            prop_assert!(summary.documents > 0 && texts(&session).len() == summary.documents);
            let tagged = block_on(session.export_expressions(ExpressionFormat::default(), &|_| {}));
            prop_assert_eq!(tagged.is_ok(), session.collection().unwrap().require_settled().is_ok());
        }
    });
}
