//! A browser compiles WebAssembly well only once it has seen it run. A small job, done while the user
//! looks for their file, spares that file the slow start.

use super::session::Project;
use super::{Host, Output, Session, Task};
use crate::error::Result;
use crate::events::EventSettings;
use crate::import::{ColumnChoices, Imported, Omissions};
use crate::project::Shelf;
use crate::simulate::Simulation;
use crate::text::TextOptions;

/// A simulated collection, by way of a gzipped CSV file where this build can read one.
pub(super) fn rehearsal_table() -> Result<Imported> {
    let simulated = Simulation { documents: 1_500, words: 200, ..Simulation::default() }.generate()?;
    #[cfg(feature = "readers")]
    let simulated = {
        use crate::export::{gzipped, table_csv};
        let file = std::io::Cursor::new(gzipped(&table_csv(&simulated.table, Default::default())));
        crate::import::read("rehearsal", file, &|_, _| Ok(Vec::new()), &|_| {})?.tables.remove(0)
    };
    Ok(simulated)
}

impl<H: Host> Session<H> {
    /// Leaves the project as it is.
    pub async fn rehearse(&self) -> Result<()> {
        let (table, mut shelf) =
            (self.run(None, Task::Rehearse, Output::try_as_imported).await?, Shelf::default());
        shelf.add((vec![table], Omissions::default()), |_| ColumnChoices::default())?;
        let project = Project::new(self.parse(shelf, TextOptions::default(), &|_| {}).await?, None);
        self.links(&project, EventSettings::default(), &|_| {}).await.map(drop)
    }
}
