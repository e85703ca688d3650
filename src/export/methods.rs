//! How the labels were made, as a paragraph for a paper.

use super::features::{TIME_FEATURES, rich_features, term_features};
use crate::classify::Method;
use crate::project::{AuditReport, Desk, LabelReport, Settings, Tally};
use crate::review::Estimate;

/// `unlearned` counts the corrections made since the classifier was trained with these `settings`.
pub fn methods_paragraph(desk: &Desk, settings: Settings, unlearned: usize) -> String {
    let tally = desk.tally();
    let mut sentences = vec![format!(
        "We labelled {} with Tidemark {}.",
        documents(tally.accepted + tally.waiting + tally.reviewed),
        env!("CARGO_PKG_VERSION")
    )];
    if let Some(labelling) = desk.labelling {
        sentences.extend(training(desk, &labelling.report, settings));
    }
    sentences.extend(review(desk, tally, unlearned));
    sentences.extend(desk.audit().as_ref().map(audit));
    sentences.join(" ")
}

fn documents(count: usize) -> String {
    format!("{count} document{}", if count == 1 { "" } else { "s" })
}

fn training(desk: &Desk, report: &LabelReport, settings: Settings) -> [String; 3] {
    let (collection, text) = (desk.collection, desk.collection.text_options);
    let dates =
        collection.dataset.examples().into_iter().filter_map(|document| collection.dataset.date(document));
    let span =
        dates.clone().min_by_key(|date| date.first_day()).zip(dates.max_by_key(|date| date.last_day()));
    let span = span.map(|(first, last)| {
        format!(" Those that came with a label are dated {} to {}.", first.iso(), last.iso())
    });
    [
        format!(
            "The classifier was trained on {} in {} classes.{}",
            documents(report.trained_on),
            report.classes.len(),
            span.unwrap_or_default()
        ),
        if report.chosen.method.is_rich() {
            let time =
                (report.chosen.method == Method::TemporalSvm).then(|| format!(", with {TIME_FEATURES}"));
            format!(
                "Words were read as {}. The features were {}{}. The random seed was {}.{}",
                collection.language,
                rich_features(text),
                time.unwrap_or_default(),
                settings.seed,
                report.pruning.note().map(|note| format!(" {note}")).unwrap_or_default()
            )
        } else {
            let unit = settings.unit.unwrap_or(collection.natural_unit);
            let features = term_features(collection.language, text, settings.weighting, unit);
            format!("{features} The random seed was {}.", settings.seed)
        },
        report.explanation(),
    ]
}

fn review(desk: &Desk, tally: Tally, unlearned: usize) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(point) = desk.accepted {
        sentences.push(format!(
            "We accepted the labels of {} with a confidence of at least {:.2}, expecting {:.1}% of them to be right.",
            documents(tally.accepted),
            point.threshold,
            100.0 * point.accuracy
        ));
    }
    if tally.reviewed > 0 {
        sentences.push(format!(
            "We reviewed {} and overruled the classifier on {}.",
            documents(tally.reviewed),
            tally.overruled
        ));
    }
    if tally.mended > 0 {
        sentences.push(format!("We changed the given labels of {}.", documents(tally.mended)));
    }
    if desk.labelling.is_some() && tally.reviewed + tally.mended > 0 {
        sentences.push(match unlearned {
            0 => "The classifier's training included these decisions.".into(),
            _ => format!("Its last training came before {unlearned} of these decisions."),
        });
    }
    if tally.waiting > 0 {
        let fate = if desk.labelling.is_some() {
            "kept the classifier's label without review"
        } else {
            "had no label yet"
        };
        sentences.push(format!("The other {} {fate}.", documents(tally.waiting)));
    }
    sentences
}

fn audit(audit: &AuditReport) -> String {
    let Estimate { value, low, high } = audit.agreement.accuracy;
    let kappa = audit.agreement.kappa.map(|kappa| {
        format!(", and Cohen's kappa was {:.2} ({:.2} to {:.2})", kappa.value, kappa.low, kappa.high)
    });
    format!(
        "We labelled a random sample of {} of the {} unreviewed documents without seeing the classifier's labels, and did not train on it. The classifier agreed on {:.1}% (95% Wilson interval {:.1} to {:.1}){}. In the sample, our labels replace the classifier's.",
        audit.agreement.documents,
        audit.population,
        100.0 * value,
        100.0 * low,
        100.0 * high,
        kappa.unwrap_or_default()
    )
}
