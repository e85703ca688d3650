//! The `search` command.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;
use tidemark::project::{Relation, Search, TimeUse};
use tidemark::search::Placement;
use tidemark::similarity::Similarity;

use crate::arguments::{Reading, one_of};
use crate::commands::open;
use crate::events::Measuring;
use crate::messages::{note, progress};
use crate::output::json_lines;

#[derive(Args)]
pub struct Query {
    file: PathBuf,
    /// Words and a time in plain language, such as "strike in March 1987"
    #[arg(required_unless_present = "like", conflicts_with = "like", allow_hyphen_values = true)]
    query: Option<String>,
    /// Which of a document's times must match [default: any]
    #[arg(long = "match", value_name = "TIME", value_parser = one_of::<Relation>())]
    relation: Option<Relation>,
    /// How that time must lie to the query's [default: as the query says]
    #[arg(long, value_parser = one_of::<Placement>())]
    placement: Option<Placement>,
    /// Read no time in the query, as for "Windows 2000"
    #[arg(long)]
    words_only: bool,
    /// Only the documents with this label
    #[arg(long)]
    class: Option<String>,
    /// Rank by likeness to the document with this id
    #[arg(long, value_name = "ID")]
    like: Option<String>,
    /// The similarity of --like
    #[arg(long, default_value = "terms", value_parser = one_of::<Similarity>())]
    similarity: Similarity,
    /// Print at most this many hits [default: all]
    #[arg(long)]
    limit: Option<usize>,
    #[command(flatten)]
    measure: Measuring,
    #[command(flatten)]
    reading: Reading,
}

impl Query {
    pub async fn run(self) -> Result<Vec<u8>> {
        let session = open(vec![self.file], &self.reading).await?;
        let collection = session.collection()?;
        let like = self.like.map(|id| {
            collection.document_with_id(&id).with_context(|| format!("No document has the id \"{id}\"."))
        });
        let class = self.class.map(|name| {
            collection.class_named(&name).with_context(|| format!("No document has the label \"{name}\"."))
        });
        let search = Search {
            text: self.query.unwrap_or_default(),
            like: like.transpose()?.map(|document| (document, self.similarity, self.measure.measure())),
            time: if self.words_only { TimeUse::AsWords } else { TimeUse::Read },
            relation: self.relation,
            placement: self.placement,
            class: class.transpose()?,
            brushed: None,
        };
        let (outline, hits) = session.ranking(&search, self.limit.unwrap_or(usize::MAX), &progress).await?;
        outline.reading.time_in_words().iter().for_each(|time| note(&format!("Time: {time}.")));
        if outline.total == 0 {
            note(&outline.shortfall());
            outline
                .advice
                .iter()
                .for_each(|advice| note(&format!("{}: {} found.", advice.change, advice.hits)));
        }
        let ids = collection.ids(&hits.iter().map(|hit| hit.document).collect::<Vec<_>>());
        let lines = hits.iter().zip(ids).map(|(hit, id)| {
            let date = collection.dataset.date(hit.document).map(|date| date.iso());
            json!({ "id": id, "score": hit.score, "date": date })
        });
        Ok(json_lines(lines))
    }
}
