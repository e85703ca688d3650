//! ModelTimex: from codes to values. Nothing here knows a language.

mod anchors;
mod locate;
mod repeating;
mod story;
mod stretch;
mod values;

use anchors::Anchors;
pub(super) use stretch::Stretch;
pub(super) use values::read_value;

use super::tag::Tagged;
use super::{Anchor, CodTemp, Direction, Kind, Link, Measure, Reason, Reference, Sense, Timex, Year};
use crate::time::{Calendar, Date, Entity, Interval};

pub(super) fn resolve(tagged: Vec<Tagged>, published: Option<Date>) -> Vec<Timex> {
    let mut anchors = Anchors::new(&tagged, published.and_then(Stretch::of_publication));
    let mut timexes = Vec::with_capacity(tagged.len());
    for (index, expression) in tagged.iter().enumerate() {
        anchors.reach(expression, &tagged[index + 1..]);
        timexes.extend(resolve_one(expression, &mut anchors));
    }
    timexes
}

fn resolve_one(expression: &Tagged, anchors: &mut Anchors) -> Option<Timex> {
    let code = expression.code;
    let timex = |kind, value| Timex {
        span: expression.span.clone(),
        kind,
        value,
        entity: None,
        code,
        anchor: Anchor::None,
        unresolved: None,
    };
    let length =
        code.amount.filter(|amount| code.sense != Sense::Recurring || amount.measure != Measure::Weekend);
    Some(match (code.sense, length) {
        (Sense::Vague, _) => {
            Timex { unresolved: Some(Reason::Vague), ..timex(Kind::Date, values::vague(code.direction)) }
        }
        (Sense::Recurring, Some(amount)) if code.time_of_day().is_empty() => {
            timex(Kind::Set, values::duration(amount, None))
        }
        (Sense::Recurring, _) => timex(Kind::Set, values::partial(&code)),
        (_, Some(amount)) if is_length(&code) => {
            let length = timex(Kind::Duration, values::duration(amount, code.remainder));
            match code.reference {
                Reference::Event => {
                    Timex { anchor: Anchor::Event, unresolved: Some(Reason::RelativeToEvent), ..length }
                }
                _ => Timex { entity: values::span(&code), ..length },
            }
        }
        _ if anchors.is_history() && is_today(&code) => {
            Timex { unresolved: Some(Reason::Vague), ..timex(Kind::Date, values::vague(None)) }
        }
        _ => {
            let kind = if code.clock.is_some() || code.day_part.is_some() { Kind::Time } else { Kind::Date };
            match locate::locate(&code, anchors) {
                (anchor, Ok(stretch)) => {
                    anchors.remember(stretch, anchor, expression);
                    let time =
                        if stretch.measure == Measure::Day { code.time_of_day() } else { String::new() };
                    let since =
                        anchors.published.filter(|_| code.link == Link::Since && !anchors.is_history());
                    let entity = since.and_then(|now| up_to(stretch, now)).or_else(|| stretch.entity());
                    Timex { entity, anchor, ..timex(kind, format!("{stretch}{time}")) }
                }
                _ if matches!(code.year, Some(Year::Doubtful(_))) => return None,
                (anchor, Err(reason)) => {
                    Timex { anchor, unresolved: Some(reason), ..timex(kind, values::partial(&code)) }
                }
            }
        }
    })
}

/// "Two hours ago", "weeks later" and "a thousand years ago" give a length, but no date can be
/// counted from them.
fn is_length(code: &CodTemp) -> bool {
    let uncountable = code.amount.is_some_and(|amount| {
        let is_ages = amount.measure == Measure::Year && amount.hundredths >= Some(100 * 1000);
        amount.hundredths.is_none() || amount.measure < Measure::Day || is_ages
    });
    code.sense == Sense::Length || code.reference == Reference::Event || uncountable
}

/// In a history, "today" means nowadays.
fn is_today(code: &CodTemp) -> bool {
    (code.reference, code.direction) == (Reference::Speech, Some(Direction::Present))
        && code.amount.is_some_and(|amount| amount.measure == Measure::Day)
        && code.time_of_day().is_empty()
}

/// An open interval ends on the eve of publication, given as a day unless it starts with a month or more.
fn up_to(start: Stretch, published: Stretch) -> Option<Entity> {
    let eve = if published.measure == Measure::Day { published.day.plus_days(-1)? } else { published.day };
    let measure = if start.measure < Measure::Month { Measure::Day } else { start.measure };
    let end = Stretch::around(eve, measure.max(published.measure))?.entity()?.as_interval()?.end();
    let first = start.entity()?.as_interval()?.start();
    Interval::new(first, end).filter(|_| first != end).map(Entity::Interval)
}
