//! Where in the user's files does a document stand?

use super::{Collection, Source, Tagged};
use crate::collection::{DocumentId, Record};
use crate::import::PAGE_BREAK;

impl Tagged<'_> {
    /// The page that first gives the event time, or else the first page.
    pub(super) fn page_to_cite(&self) -> Option<u32> {
        let event = self.event.filter(|event| event.from_text).map(|event| event.period);
        let mut mentions = self.timexes.iter().filter_map(|timex| Some((timex.span.start, timex.period()?)));
        let mention = mentions.find(|&(_, period)| event.is_some_and(|event| event.contains(period.first)));
        let before = &self.text[..mention.map_or(0, |(start, _)| start)];
        self.text.contains(PAGE_BREAK).then(|| 1 + before.matches(PAGE_BREAK).count() as u32)
    }
}

impl Source {
    pub(super) fn citation(&self, record: Record) -> String {
        let report = &self.file.report;
        match self.file.provenance.file {
            Some(column) => record.cell(column).into(),
            None => format!("{}, {} {}", report.title(), report.numbering, record.line),
        }
    }
}

impl Collection {
    /// The file, and the place in it: "news.csv, line 41", "mail.zip/inbox.mbox, message 12". Once the
    /// time expressions have been found, a PDF has its page: "report.pdf, page 3". The documents must ascend.
    pub fn citations(&self, documents: &[DocumentId]) -> Vec<String> {
        let (mut citations, times) = (Vec::new(), self.times.borrow());
        self.visit(documents, |place, source, record| {
            let source = &self.sources[source];
            let page = times.as_ref().and_then(|times| times[documents[place] as usize].page);
            citations.push(match page.filter(|_| source.file.provenance.file.is_some()) {
                Some(page) => format!("{}, page {page}", source.citation(record)),
                None => source.citation(record),
            });
        });
        citations
    }
}
