//! Each step of the two papers' formulas on a tiny collection, by the code that does the real work.

use serde::{Deserialize, Serialize};

use super::Tagger;
use crate::collection::{Dataset, Labels};
use crate::drift::{Factor, FactorForm, FactorOptions, History, Period};
use crate::error::{Error, Result, require_within};
use crate::extract::{EventOptions, Timex, mentioned_runs};
use crate::import::WrittenDate;
use crate::text::{TermCounter, TextOptions, Vocabulary};
use crate::time::{Date, Entity, Granularity, Interval, Pattern, Point, Sign, Span, Unit};

const LONGEST_INPUT: usize = 3_000;
const MOST_YEARS: usize = 12;
const MOST_WORDS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkedTable {
    pub header: Vec<String>,
    /// Each cell with whether it is the one that counts.
    pub rows: Vec<Vec<(String, bool)>>,
}

fn plain(text: impl ToString) -> (String, bool) {
    (text.to_string(), false)
}

struct Tiny {
    dataset: Dataset,
    words: Vec<String>,
    classes: Vec<String>,
    history: History,
    years: Vec<Date>,
}

/// Dominance, stability periods, popularity and the factor as published, for lines of "year, class, words".
pub fn worked_factor(lines: &str, alpha: f64) -> Result<Vec<WorkedTable>> {
    require_within("Alpha", alpha, 0.5..=0.99)?;
    let (tiny, options) = (Tiny::read(lines)?, FactorOptions { form: FactorForm::Published, alpha });
    let mut periods = Vec::new();
    tiny.history.for_each_period(options, |period| periods.push(period));
    Ok(vec![
        tiny.dominance(&periods),
        tiny.stability(&periods),
        tiny.popularity(&periods),
        tiny.factor(&periods, &Factor::fit(&tiny.history, options)),
    ])
}

impl Tiny {
    fn read(lines: &str) -> Result<Self> {
        require_within("The number of characters", lines.chars().count(), 1..=LONGEST_INPUT)?;
        let mut counter =
            TermCounter::new(TextOptions { language: None, drop_stop_words: false, stem: false });
        let (mut dates, mut spellings, mut labels) = (Vec::new(), Vocabulary::default(), Vec::new());
        for (number, line) in (1..).zip(lines.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let parts: Vec<&str> = line.splitn(3, ',').map(str::trim).collect();
            let year = parts[0].parse().ok().and_then(|year| Date::containing(Unit::Year, year, 1, 1));
            if year.is_none() || parts.len() < 3 || parts[1].is_empty() {
                let (setting, value) =
                    (format!("Line {number}"), format!("“{}”", super::documents::excerpt(line, 40)));
                return Err(Error::BadSetting {
                    setting,
                    allowed: "a year, a class and words, with commas between them".into(),
                    value,
                });
            }
            dates.push(year);
            labels.push(spellings.insert_full(parts[1].into()).0 as u32);
            counter.add(parts[2]);
        }
        let (counted, labels) = (counter.finish(), Labels::new(&spellings, &labels));
        let words: Vec<String> = counted.terms().map(|word| word.text.clone()).collect();
        require_within("The number of different words", words.len(), 1..=MOST_WORDS)?;
        let dataset = Dataset {
            term_count: words.len(),
            class_count: labels.names.len(),
            originals: (0..dates.len() as u32).map(Some).collect(),
            counts: counted.counts.into(),
            classes: labels.classes,
            dates,
            ..Dataset::default()
        };
        let history = History::new(&dataset, &dataset.examples(), Unit::Year)?;
        let years: Vec<Date> =
            (0..history.timeline.moments().len()).map(|slot| history.timeline.date_of(slot)).collect();
        require_within("The number of different years", years.len(), 1..=MOST_YEARS)?;
        Ok(Self { dataset, words, classes: labels.names, history, years })
    }

    /// A row for each name, and a cell for each year.
    fn by_year(
        &self,
        corner: &str,
        names: &[String],
        cell: impl Fn(usize, usize) -> (String, bool),
    ) -> WorkedTable {
        let row = |(row, name)| {
            [plain(name)].into_iter().chain((0..self.years.len()).map(|slot| cell(row, slot))).collect()
        };
        WorkedTable {
            header: [corner.into()].into_iter().chain(self.years.iter().map(Date::to_string)).collect(),
            rows: names.iter().enumerate().map(row).collect(),
        }
    }

    fn of_words(&self, periods: &[Period], cell: impl Fn(&Period) -> String) -> WorkedTable {
        self.by_year("Word", &self.words, |term, slot| {
            let period = periods.iter().find(|period| (period.term, period.reference) == (term, slot));
            period.map_or(plain("not used"), |period| (cell(period), period.stable.is_some()))
        })
    }

    fn dominance(&self, periods: &[Period]) -> WorkedTable {
        self.of_words(periods, |period| {
            let has_it = |&document: &u32| {
                self.dataset.date(document) == Some(self.years[period.reference])
                    && self.dataset.terms(document).columns.contains(&(period.term as u32))
            };
            let sizes = self.dataset.class_sizes(self.dataset.documents().filter(has_it));
            let (class, &most) =
                sizes.iter().enumerate().rev().max_by_key(|&(_, size)| size).expect("each line has a class");
            format!(
                "{} {most}/{} = {:.2}",
                self.classes[class],
                period.documents,
                f64::from(most) / f64::from(period.documents)
            )
        })
    }

    fn stability(&self, periods: &[Period]) -> WorkedTable {
        self.of_words(periods, |period| match &period.stable {
            None => "none".into(),
            Some((_, slots)) if slots.start() == slots.end() => self.years[*slots.start()].to_string(),
            Some((_, slots)) => format!("{} to {}", self.years[*slots.start()], self.years[*slots.end()]),
        })
    }

    /// f and |V_r|.
    fn share(periods: &[Period], reference: usize, slot: usize) -> (usize, usize) {
        let own = periods.iter().filter(|period| period.reference == reference);
        (
            own.clone()
                .filter(|period| period.stable.as_ref().is_some_and(|(_, slots)| slots.contains(&slot)))
                .count(),
            own.count(),
        )
    }

    fn popularity(&self, periods: &[Period]) -> WorkedTable {
        let references: Vec<String> = self.years.iter().map(Date::to_string).collect();
        self.by_year("Seen from", &references, |reference, slot| {
            match Self::share(periods, reference, slot) {
                (_, 0) => plain("no words"),
                (stable, all) => {
                    (format!("{stable}/{all} = {:.2}", stable as f64 / all as f64), reference == slot)
                }
            }
        })
    }

    fn factor(&self, periods: &[Period], factor: &Factor) -> WorkedTable {
        let highest = factor.points.iter().map(|point| point.average).fold(0.0, f64::max);
        let rows = factor.points.iter().map(|point| {
            let shares = self.years.iter().enumerate().filter_map(|(reference, year)| {
                let slot =
                    self.years.iter().position(|other| other.moment - year.moment == point.distance)?;
                Some(Self::share(periods, reference, slot))
                    .filter(|&(_, all)| all > 0)
                    .map(|(stable, all)| format!("{stable}/{all}"))
            });
            vec![
                plain(if point.distance.0 > 0 {
                    format!("+{}", point.distance.0)
                } else {
                    point.distance.0.to_string()
                }),
                plain(format!(
                    "({}) / {} = {:.2}",
                    shares.collect::<Vec<_>>().join(" + "),
                    point.references,
                    point.average
                )),
                (format!("{:.2} / {highest:.2} = {:.2}", point.average, point.factor), true),
            ]
        });
        WorkedTable {
            header: ["Distance in years", "FAvg", "Factor"].map(String::from).into(),
            rows: rows.collect(),
        }
    }
}

/// A text's expressions, the runs of days among which Algorithm 1 finds its event time, and the
/// operators of Table 1 on its points.
pub fn worked_event_time(text: &str, published: &str, event: EventOptions) -> Result<Vec<WorkedTable>> {
    require_within("The number of characters", text.chars().count(), 0..=LONGEST_INPUT)?;
    let published = WrittenDate::typed(published)?;
    let tagged = Tagger { event, ..Tagger::default() }.tag(text, published, None, None)?;
    let expressions =
        tagged.timexes.iter().map(|timex| vec![plain(&text[timex.span.clone()]), plain(&timex.value)]);
    let runs = mentioned_runs(&tagged.timexes, event).into_iter().map(|(run, weight)| {
        let distance = published.map(|date| run.gap_to(date.into()));
        let is_chosen = tagged.event.is_some_and(|event| event.from_text && event.period == run);
        let verdict = match distance {
            _ if is_chosen => "the event time",
            Some(days) if days > event.max_distance.into() => "too far",
            _ if weight < event.threshold.into() => "under the threshold",
            _ => "outweighed, or further",
        };
        vec![
            (run.in_words(), is_chosen),
            plain(weight),
            plain(distance.map_or("unknown".into(), |days| days.to_string())),
            (verdict.into(), is_chosen),
        ]
    });
    let fallback = tagged.event.filter(|event| !event.from_text).map(|event| {
        vec![
            (event.period.in_words(), true),
            plain(0),
            plain(0),
            ("the event time, for want of another".into(), true),
        ]
    });
    Ok(vec![
        WorkedTable { header: ["Expression", "Value"].map(String::from).into(), rows: expressions.collect() },
        WorkedTable {
            header: ["Run of days", "Mentions", "Days from publication", "Outcome"].map(String::from).into(),
            rows: runs.chain(fallback).collect(),
        },
        operators(&tagged.timexes),
    ])
}

fn operators(timexes: &[Timex]) -> WorkedTable {
    fn cell(value: Option<impl ToString>) -> (String, bool) {
        value.map_or_else(|| plain("too coarse"), plain)
    }
    let ten_months = Span { sign: Some(Sign::Future), count: 10, granularity: Granularity::Month };
    let row = |point: Point| {
        let month = point.abstract_to(Granularity::Month);
        let weeks = month.and_then(|month| month.refine(Granularity::Week));
        vec![
            plain(point),
            cell(point.format(Pattern::ending_in(Granularity::WeekDay))),
            cell(point.shift(ten_months)),
            cell(month),
            cell(weeks),
            cell(weeks.map(Interval::start)),
            cell(weeks.map(Interval::end)),
        ]
    };
    let rows = timexes.iter().filter_map(|timex| match timex.entity? {
        Entity::Point(point) => Some(row(point)),
        Entity::Interval(_) | Entity::Span(_) => None,
    });
    let header = [
        "T",
        "format(T, ymwx)",
        "shift(T, +10m)",
        "M = abstract(T, m)",
        "I = refine(M, w)",
        "start(I)",
        "end(I)",
    ];
    WorkedTable { header: header.map(String::from).into(), rows: rows.collect() }
}
