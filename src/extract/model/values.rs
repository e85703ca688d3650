//! TIMEX3 values that are no place on the calendar, and values typed by a reader.

use super::Stretch;
use crate::extract::{Amount, CodTemp, DayPart, Direction, Kind, Measure, Year, YearPart};
use crate::time::{Entity, Granularity, Period, Point, Span};

const REFERENCES: [&str; 3] = ["PAST_REF", "PRESENT_REF", "FUTURE_REF"];

pub(super) fn vague(direction: Option<Direction>) -> String {
    REFERENCES[direction.unwrap_or(Direction::Present) as usize].into()
}

/// An ISO 8601 duration, with X for "several".
pub(super) fn duration(amount: Amount, remainder: Option<Amount>) -> String {
    let (amount, remainder) =
        split_half(amount).filter(|_| remainder.is_none()).unwrap_or((amount, remainder));
    let (mut value, mut on_the_clock) = (String::from("P"), false);
    for Amount { hundredths, measure } in [amount].into_iter().chain(remainder) {
        let (factor, designator) = match (measure, hundredths) {
            (Measure::Second, _) => (1, "S"),
            (Measure::Minute | Measure::Month, _) => (1, "M"),
            (Measure::Hour, _) => (1, "H"),
            (Measure::Day, _) => (1, "D"),
            (Measure::Weekend, _) => (1, "WE"),
            (Measure::Week, _) => (1, "W"),
            (Measure::Quarter, _) => (1, "Q"),
            (Measure::FourMonth, _) => (4, "M"),
            (Measure::Semester, _) => (6, "M"),
            (Measure::Year, _) => (1, "Y"),
            (Measure::Decade, _) => (10, "Y"),
            (Measure::Century, None) => (1, "C"),
            (Measure::Century, _) => (100, "Y"),
            (Measure::Millennium, _) => (1000, "Y"),
        };
        if measure < Measure::Day && !std::mem::replace(&mut on_the_clock, true) {
            value.push('T');
        }
        match hundredths.map(|hundredths| u64::from(hundredths) * factor) {
            Some(count) if count % 100 == 0 => value += &(count / 100).to_string(),
            Some(count) => value += format!("{}.{:02}", count / 100, count % 100).trim_end_matches('0'),
            None => value.push('X'),
        }
        value += designator;
    }
    value
}

/// Two and a half years are two years and six months.
fn split_half(amount: Amount) -> Option<(Amount, Option<Amount>)> {
    let whole = amount.hundredths.filter(|&hundredths| hundredths % 100 == 50)? - 50;
    let (count, measure) = match amount.measure {
        Measure::Year => (6, Measure::Month),
        Measure::Hour => (30, Measure::Minute),
        Measure::Minute => (30, Measure::Second),
        _ => return None,
    };
    let half = Amount { hundredths: Some(count * 100), measure };
    Some(if whole == 0 { (half, None) } else { (Amount { hundredths: Some(whole), ..amount }, Some(half)) })
}

/// The model's spans are whole numbers of one granularity.
pub(super) fn span(code: &CodTemp) -> Option<Entity> {
    let Amount { hundredths, measure } = code.amount.filter(|_| code.remainder.is_none())?;
    let count = hundredths.filter(|hundredths| hundredths % 100 == 0)? / 100;
    Some(Entity::Span(Span { sign: None, count, granularity: measure.granularity()? }))
}

/// What the words alone give, with X for the rest.
pub(super) fn partial(code: &CodTemp) -> String {
    let year = match code.year {
        Some(Year::Full(year)) if year < 0 => format!("BC{:04}", -year),
        Some(Year::Full(year)) => format!("{year:04}"),
        Some(Year::Short(year)) => format!("XX{year:02}"),
        Some(Year::ShortDecade(year)) => return format!("XX{}", year / 10),
        _ => "XXXX".into(),
    };
    let time = code.time_of_day();
    let measure = code.amount.map(|amount| amount.measure);
    let rest = match (code.part, code.day, code.weekday) {
        (Some(YearPart::Month(month)), Some(day), _) => format!("-{month:02}-{day:02}"),
        (Some(YearPart::Month(month)), None, _) => format!("-{month:02}"),
        (Some(YearPart::Quarter(quarter)), ..) => format!("-Q{quarter}"),
        (Some(YearPart::FourMonth(third)), ..) => format!("-T{third}"),
        (Some(YearPart::Semester(half)), ..) => format!("-H{half}"),
        (Some(YearPart::Season(season)), ..) => format!("-{season}"),
        (Some(YearPart::Week(week)), ..) => format!("-W{week:02}"),
        (Some(YearPart::Holiday(_)), ..) => "-XX-XX".into(),
        (None, Some(day), _) => format!("-XX-{day:02}"),
        (None, None, Some(weekday)) => format!("-WXX-{weekday}"),
        (None, None, None) => match measure {
            _ if !time.is_empty() => "-XX-XX",
            Some(Measure::Second | Measure::Minute | Measure::Hour | Measure::Day) => "-XX-XX",
            Some(Measure::Weekend) => "-WXX-WE",
            Some(Measure::Week) => "-WXX",
            Some(Measure::Month) => "-XX",
            Some(Measure::Quarter) => "-QX",
            Some(Measure::FourMonth) => "-TX",
            Some(Measure::Semester) => "-HX",
            Some(Measure::Decade) => return "XXX".into(),
            Some(Measure::Century) => return "XX".into(),
            Some(Measure::Millennium) => return "X".into(),
            Some(Measure::Year) | None => "",
        }
        .into(),
    };
    year + &rest + &time
}

/// A value in either notation, as a TIMEX3 type and value and as an entity.
pub(in crate::extract) fn read_value(text: &str) -> Option<(Kind, String, Option<Entity>)> {
    if let Ok(entity) = text.to_ascii_lowercase().parse() {
        let (kind, value) = match entity {
            Entity::Point(point) => (Kind::Date, point_value(point)?),
            Entity::Interval(interval) => (Kind::Date, days_value(interval.period())?),
            Entity::Span(span) => {
                let amount = Amount {
                    hundredths: Some(span.count.checked_mul(100)?),
                    measure: measure_of(span.granularity),
                };
                (Kind::Duration, duration(amount, None))
            }
        };
        return Some((kind, value, Some(entity)));
    }
    let value = text.to_ascii_uppercase();
    if REFERENCES.contains(&value.as_str()) {
        return Some((Kind::Date, value, None));
    }
    if let Some(length) = value.strip_prefix('P') {
        let entity = format!("{}p", length.to_ascii_lowercase().replace('q', "t")).parse().ok();
        return is_duration(length).then(|| (Kind::Duration, value.clone(), entity.map(Entity::Span)));
    }
    if let Some((start, end)) = value.split_once('/') {
        let (start, end) = (Stretch::parse(start)?.entity()?, Stretch::parse(end)?.entity()?);
        return read_value(&format!("[{},{}]", start.as_interval()?.start(), end.as_interval()?.end()));
    }
    // One digit would be a millennium, which is far more likely a slip.
    let stretch = Stretch::parse(&value).filter(|_| value.len() > 1)?;
    let kind = match value.split_once('T').filter(|_| stretch.measure == Measure::Day) {
        Some((_, time)) => is_time(time).then_some(Kind::Time)?,
        None => Kind::Date,
    };
    Some((kind, value, stretch.entity()))
}

/// A week of the month has no TIMEX3 name, so it is given by its days.
fn point_value(point: Point) -> Option<String> {
    let stretch = Stretch::around(point.period().first, measure_of(point.granularity()))?;
    if stretch.period() == point.period() { Some(stretch.to_string()) } else { days_value(point.period()) }
}

fn days_value(period: Period) -> Option<String> {
    Some(format!(
        "{}/{}",
        Stretch::around(period.first, Measure::Day)?,
        Stretch::around(period.last, Measure::Day)?
    ))
}

fn measure_of(granularity: Granularity) -> Measure {
    use Measure::*;
    let measures = [Week, Month, Quarter, FourMonth, Semester, Year, Decade, Century, Millennium];
    measures.into_iter().find(|measure| measure.granularity() == Some(granularity)).unwrap_or(Day)
}

fn is_duration(length: &str) -> bool {
    let is_run_of = |mut text: &str, designators: &[&str]| {
        for designator in designators {
            let rest = text
                .strip_prefix('X')
                .unwrap_or_else(|| text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
            let count = &text[..text.len() - rest.len()];
            if count == "X" || count.parse::<f64>().is_ok() {
                text = rest.strip_prefix(designator).unwrap_or(text);
            }
        }
        text.is_empty()
    };
    let (days, time) = length.split_once('T').unwrap_or((length, ""));
    !length.is_empty()
        && !length.ends_with('T')
        && is_run_of(days, &["C", "Y", "Q", "M", "WE", "W", "D"])
        && is_run_of(time, &["H", "M", "S"])
}

fn is_time(time: &str) -> bool {
    let fields: Vec<_> = time.strip_suffix('Z').unwrap_or(time).split(':').collect();
    let in_range =
        |(field, most): (&&str, u8)| field.len() == 2 && field.parse().is_ok_and(|n: u8| n <= most);
    time.parse::<DayPart>().is_ok() || fields.len() <= 3 && fields.iter().zip([24, 59, 59]).all(in_range)
}
