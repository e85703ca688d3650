use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use pollster::block_on;
use proptest::test_runner::{Config, RngSeed};
use tidemark::api::{Host, Output, Session, Task};
use tidemark::classify::Method;
use tidemark::collection::{Dataset, Table};
use tidemark::error::Result;
use tidemark::evaluate::{Evaluation, Protocol};
use tidemark::export::{CsvOptions, table_csv, table_xlsx};
use tidemark::import::{self, ColumnChoices, Contents};
use tidemark::project::{Collection, Plan, Settings};
use tidemark::simulate::Simulation;
use tidemark::text::TextOptions;

/// Runs tasks in turn, while claiming to have this many workers.
pub struct Inline(pub usize);

impl Host for Inline {
    type File = Vec<u8>;

    async fn read(&self, file: Vec<u8>, _: &dyn Fn(f64)) -> Result<Contents> {
        import::read("test.csv", Cursor::new(file), &import::parse_guarded, &|_| {})
    }

    async fn write_workbook(&self, table: Table) -> Result<Vec<u8>> {
        table_xlsx(&table)
    }

    async fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> Result<Output> {
        task.run(&dataset.cloned().unwrap_or_default(), || 0.0)
    }

    fn workers(&self, _: Option<&Dataset>) -> usize {
        self.0
    }
}

pub fn open_with(file: impl AsRef<[u8]>, text: TextOptions, workers: usize) -> Result<Session<Inline>> {
    let session = Session::new(Inline(workers));
    block_on(session.open(vec![file.as_ref().to_vec()], &ColumnChoices::default(), text, &|_| {}))?;
    Ok(session)
}

pub fn open(file: impl AsRef<[u8]>) -> Session<Inline> {
    open_with(file, TextOptions::default(), 2).unwrap()
}

/// Every word is a term.
pub fn open_verbatim(file: &str) -> Session<Inline> {
    open_with(file, TextOptions { language: None, drop_stop_words: false, stem: false }, 2).unwrap()
}

pub fn collection(file: impl AsRef<[u8]>) -> Rc<Collection> {
    open(file).collection().unwrap()
}

pub fn simulated(simulation: Simulation) -> String {
    String::from_utf8(table_csv(&simulation.generate().unwrap().table, CsvOptions::default())).unwrap()
}

pub fn town(documents: usize) -> String {
    simulated(Simulation { documents, ..Simulation::default() })
}

pub fn plan(protocol: Protocol) -> Plan {
    Plan { settings: Settings::default(), protocol, methods: Method::classifiers().collect() }
}

pub fn evaluate(session: &Session<Inline>, protocol: Protocol) -> Result<Evaluation> {
    block_on(session.evaluate(plan(protocol), &|_| {}))
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_close<T: Copy + Into<f64> + std::fmt::Debug>(actual: &[T], expected: &[f64], tolerance: f64) {
    let close =
        actual.iter().zip(expected).all(|(&actual, expected)| (actual.into() - expected).abs() <= tolerance);
    assert!(close && actual.len() == expected.len(), "{actual:?} is not {expected:?}");
}

/// Small enough to work by hand. The dominant class of each term, by year:
///
/// | term | 2000 | 2001   | 2002 |
/// |------|------|--------|------|
/// | x    | A    | A      | B    |
/// | y    | A    | a tie  | A    |
/// | z    | B    | B      | B    |
/// | w    | A    | absent | A    |
pub const WORKED: &str = "\
2000,A,x y w
2000,A,x
2000,B,z
2001,A,x
2001,B,y z
2001,A,y
2002,B,x
2002,B,z
2002,A,y w
";

pub const HEADER: &str = "date,label,text\n";
