//! An evaluation as text.

use comfy_table::{CellAlignment, Table, presets};
use tidemark::evaluate::{Evaluation, Protocol};
use tidemark::export::{gain_steps, gain_text, paper_tables};

use crate::messages::printable;

pub fn evaluation(evaluation: &Evaluation) -> String {
    let splits = evaluation.splits.len();
    let protocol = match evaluation.protocol {
        Protocol::Folds => format!("{splits} folds"),
        Protocol::Forward => format!("{splits} cut points, testing forwards"),
    };
    let two = |value: f64| format!("{value:.2}");
    let methods = evaluation.methods.iter().map(|report| {
        vec![report.method.title().into(), two(report.macro_f1), two(report.accuracy), two(report.seconds)]
    });
    let baselines = [("Date alone", evaluation.date_only), ("Largest class", evaluation.majority)]
        .map(|(name, scores)| vec![name.into(), two(scores.macro_f1), two(scores.accuracy)]);
    let title = format!("Means over {protocol}; the time unit is the {}", evaluation.unit);
    let mut parts =
        vec![table(&title, ["Method", "Macro-F1", "Accuracy", "Seconds"], methods.chain(baselines))];
    parts.extend(evaluation.verdict_on_time().map(|verdict| verdict + "\n"));

    let steps = gain_steps(evaluation);
    if !steps.is_empty() {
        let rows = steps.iter().map(|step| {
            let scores = [step.from.macro_f1, step.to.macro_f1].map(two);
            let gains = [step.gain.macro_f1, step.gain.accuracy].map(gain_text);
            [step.cause.into()].into_iter().chain(scores).chain(gains).collect()
        });
        let header = ["Due to", "Macro-F1 before", "After", "Gain", "Gain in accuracy"];
        parts.push(table("Where the temporal SVM’s gain comes from", header, rows));
    }

    for paper in paper_tables(evaluation) {
        let rows = paper.rows.iter().map(|row| {
            let gains =
                row.gain.map_or_else(Default::default, |gain| [gain.macro_f1, gain.accuracy].map(gain_text));
            let [f1_gain, accuracy_gain] = gains;
            vec![
                row.report.method.title().into(),
                two(row.report.macro_f1),
                f1_gain,
                two(row.report.accuracy),
                accuracy_gain,
                two(row.report.seconds),
            ]
        });
        parts.push(table(
            &format!("{}. {}", paper.number, paper.title),
            ["Method", "Macro-F1", "Gain", "Accuracy", "Gain", "Seconds"],
            rows,
        ));
    }
    if !evaluation.comparisons.is_empty() {
        parts.push(
            "Gains are relative. ▲ better, ▼ worse, ● not significant (two-tailed paired t-test, 99%).\n"
                .into(),
        );
    }

    let swept: Vec<_> = evaluation.methods.iter().filter(|report| report.sweep.len() > 1).collect();
    if let Some(first) = swept.first() {
        let header =
            ["Method".into()].into_iter().chain(first.sweep.iter().map(|point| format!("k = {}", point.k)));
        let rows = swept.iter().map(|report| {
            [report.method.title().into()]
                .into_iter()
                .chain(report.sweep.iter().map(|point| two(point.scores.macro_f1)))
                .collect()
        });
        parts.push(table("Macro-F1 by k (above, k is chosen inside each training part)", header, rows));
    }
    if let Some(best) = evaluation.best() {
        let rows = best.per_class.iter().map(|class| {
            vec![
                printable(&evaluation.classes[class.class.index()]),
                class.documents.to_string(),
                two(class.precision),
                two(class.recall),
                two(class.f1),
            ]
        });
        parts.push(table(
            &format!("By class: {}", best.method.title()),
            ["Class", "Documents", "Precision", "Recall", "F1"],
            rows,
        ));
    }
    parts.join("\n")
}

fn table(
    title: &str,
    header: impl IntoIterator<Item = impl ToString>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.into_iter().map(|name| name.to_string()).collect::<Vec<_>>())
        .add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    format!("{title}\n{}\n", table.trim_fmt())
}
