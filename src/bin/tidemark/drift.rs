//! The `drift` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::{Map, Value, json};
use tidemark::api::Session;
use tidemark::collection::ClassId;
use tidemark::drift::{Effects, Era, Mover};
use tidemark::project::TermReport;

use crate::arguments::{Reading, Time};
use crate::messages::progress;
use crate::threads::Threads;

#[derive(Args)]
pub struct DriftArguments {
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Print this word's history instead
    #[arg(long)]
    word: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    time: Time,
}

pub async fn report(session: &Session<Threads>, arguments: &DriftArguments) -> Result<Value> {
    let (collection, settings) = (session.collection()?, arguments.time.settings());
    let name = |class: ClassId| collection.classes[class.index()].clone();
    if let Some(word) = &arguments.word {
        return Ok(term(&session.term(word, settings).await?, &name));
    }
    let mut report = effects(&session.effects(settings).await?, &name);
    let ageing = session.ageing(settings, &progress).await?;
    report["ageing"] =
        json!({ "trained_on": ageing.trained_on, "tested": ageing.tested, "accuracy": ageing.accuracy });
    Ok(report)
}

pub fn era(era: &Era) -> Value {
    json!({ "first": era.first.iso(), "last": era.last.iso() })
}

fn effects(effects: &Effects, name: &dyn Fn(ClassId) -> String) -> Value {
    let mover = |mover: &Mover| {
        let [early, late] = mover.ends.map(|end| {
            let (class, dominance) = end.leader.map(|(class, dominance)| (name(class), dominance)).unzip();
            json!({ "texts": end.texts, "share": end.share, "class": class, "dominance": dominance })
        });
        json!({ "word": mover.spelling, "early": early, "late": late })
    };
    let (likeness, movers) = (&effects.likeness, &effects.movers);
    let pairs = likeness
        .pairs
        .iter()
        .map(|(one, other, cosines)| json!({ "classes": [name(*one), name(*other)], "cosines": cosines }));
    json!({
        "moments": Value::from_iter(effects.moments.iter().map(|moment| moment.iso())),
        "shares": Map::from_iter(effects.shares.iter().map(|shares| (name(shares.class), json!(shares.by_moment)))),
        "periods": Value::from_iter(effects.eras.iter().map(era)),
        "term_classes": effects.fates,
        "similarity": Value::from_iter(pairs),
        "self_similarity": Map::from_iter(likeness.to_own_past.iter().map(|(class, cosines)| (name(*class), json!(cosines)))),
        "early": era(&movers.ends[0]),
        "late": era(&movers.ends[1]),
        "rose": Value::from_iter(movers.rose.iter().map(mover)),
        "fell": Value::from_iter(movers.fell.iter().map(mover)),
        "changed_class": Value::from_iter(movers.changed_class.iter().map(mover)),
    })
}

fn term(report: &TermReport, name: &dyn Fn(ClassId) -> String) -> Value {
    let uses = report.history.uses.iter().map(|used| {
        let documents = used.documents.iter().map(|&(class, count)| (name(class), json!(count)));
        json!({ "moment": used.moment.iso(), "documents": Map::from_iter(documents) })
    });
    let periods = report
        .history
        .periods
        .iter()
        .map(|(class, period)| json!({ "class": name(*class), "period": era(period) }));
    let passages = report.quotes.iter().map(
        |quote| json!({ "date": quote.date.iso(), "class": name(quote.class), "text": String::from_iter(quote.snippet.iter().map(|piece| piece.0.as_str())) }),
    );
    json!({
        "word": report.spelling,
        "uses": Value::from_iter(uses),
        "stability_periods": Value::from_iter(periods),
        "passages": Value::from_iter(passages),
    })
}
