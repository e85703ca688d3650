//! A column of dates has one order of day, month and year.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::WrittenDate;
use super::dates::{Numbers, full_year};
use crate::time::{Date, Unit};

/// An order is still believed when one in this many of the dates that tell is against it.
const TYPO_ONE_IN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

impl DateOrder {
    fn apply(self, numbers: Numbers) -> Option<Date> {
        let [first, second, third] = numbers.parts.map(u32::from);
        let (year, month, day) = match self {
            Self::DayFirst => (third, second, first),
            Self::MonthFirst => (third, first, second),
            Self::YearFirst => (first, second, third),
        };
        Date::containing(Unit::Day, full_year(year), month, day)
    }
}

pub struct DateColumn {
    pub dates: Vec<Option<Date>>,
    /// Why the order cannot be told. Until it is, the dates that depend on it are left out.
    pub doubt: Option<String>,
}

impl DateColumn {
    pub fn resolve(written: &[WrittenDate], chosen: Option<DateOrder>) -> Self {
        let order = chosen.map_or_else(|| tell_order(written), Ok);
        let dates = written.iter().map(|&date| match date {
            WrittenDate::Known(date) => Some(date),
            WrittenDate::Numbers(numbers) => order.as_ref().ok()?.apply(numbers),
            WrittenDate::Blank | WrittenDate::Unreadable => None,
        });
        Self { dates: dates.collect(), doubt: order.err() }
    }
}

fn tell_order(written: &[WrittenDate]) -> Result<DateOrder, String> {
    let all = written.iter().filter_map(|date| match date {
        WrittenDate::Numbers(numbers) => Some(*numbers),
        _ => None,
    });
    let fits = |order: DateOrder| all.clone().filter(|&numbers| order.apply(numbers).is_some()).count();
    let mut orders = DateOrder::VARIANTS.to_vec();
    orders.sort_by_cached_key(|&order| std::cmp::Reverse(fits(order)));
    let best = orders[0];
    // Only with hyphens do people often put a two-digit year first.
    let is_rival = |&&order: &&DateOrder| {
        order != DateOrder::YearFirst || all.clone().all(|numbers| numbers.separator == '-')
    };
    for &rival in orders[1..].iter().filter(is_rival) {
        let only = |order: DateOrder, other: DateOrder| {
            all.clone()
                .filter(move |&numbers| order.apply(numbers).is_some() && other.apply(numbers).is_none())
        };
        if let (Some(one), Some(other)) = (only(best, rival).next(), only(rival, best).next()) {
            if only(rival, best).count() * TYPO_ONE_IN > only(best, rival).count() {
                return Err(format!(
                    "{} can only be {best}, but {} can only be {rival}",
                    show(one),
                    show(other)
                ));
            }
        } else if only(best, rival).next().is_none() {
            let readings = all
                .clone()
                .filter_map(|numbers| Some((numbers, best.apply(numbers)?, rival.apply(numbers)?)));
            if let Some((numbers, one, other)) = readings.into_iter().find(|(_, one, other)| one != other) {
                return Err(format!("{} could be {} or {}", show(numbers), one.in_words(), other.in_words()));
            }
        }
    }
    Ok(best)
}

fn show(numbers: Numbers) -> String {
    numbers.parts.map(|part| format!("{part:02}")).join(&numbers.separator.to_string())
}
