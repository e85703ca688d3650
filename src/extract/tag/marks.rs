//! Marks: the pieces of meaning that words and rules carry, and how they add up to a code.

use std::str::FromStr;

use strum::EnumString;

use crate::extract::{
    Amount, CodTemp, DayPart, Direction, Holiday, Measure, Reference, Sense, Year, YearPart,
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    /// `n=5`: adds to the number in hand.
    Add(u32),
    /// `times=100`.
    Times(u32),
    /// `month=3`, or `month` alone to take the number in hand.
    Set(Field, Option<u32>),
    /// `unit=day` counts one unless there is a number in hand; `units=day` counts several.
    Unit {
        measure: Measure,
        plural: bool,
    },
    Part(YearPart),
    DayPart(DayPart),
    Sense(Sense),
    Reference(Reference),
    Direction(Direction),
    Tense(Direction),
    Flag(Flag),
}

#[derive(Clone, Copy, Debug, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Field {
    Year,
    ShortYear,
    DoubtfulYear,
    Decade,
    Century,
    Month,
    Quarter,
    FourMonth,
    Semester,
    Week,
    Day,
    Weekday,
    Hour,
    Minute,
    Second,
    /// The second number of 04/09, when the first is held as the day.
    MonthOrDay,
    Bare,
}

#[derive(Clone, Copy, Debug, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Flag {
    Several,
    Half,
    /// Forgets the digits just read: the 1 and the 2 of "5 1/2".
    Drop,
    /// The digits just read follow a decimal point.
    Decimal,
    /// The digits just read follow a thousands separator.
    Thousands,
    /// The digits just read are an hour and its minutes: 0930.
    HourMinute,
    Am,
    Pm,
    Utc,
    Bc,
    /// A date only in a clause in the future, and otherwise a length: "in two weeks".
    IfFuture,
    /// The words are no time expression.
    Skip,
}

/// Reads `{past,unit=day}`, or nothing.
pub(super) fn parse(marks: &str) -> Vec<Mark> {
    let names = marks.trim_matches(['{', '}']).split(',').filter(|name| !name.is_empty());
    names.map(|name| parse_one(name).unwrap_or_else(|| panic!("\"{name}\" is no mark"))).collect()
}

fn parse_one(mark: &str) -> Option<Mark> {
    fn read<T: FromStr>(text: &str) -> Option<T> {
        text.parse().ok()
    }
    let Some((name, value)) = mark.split_once('=') else {
        return (read(mark).map(|field| Mark::Set(field, None)))
            .or(read(mark).map(Mark::Sense))
            .or(read(mark).map(Mark::Reference))
            .or(read(mark).map(Mark::Direction))
            .or(read(mark).map(Mark::Flag));
    };
    Some(match name {
        "n" => Mark::Add(read(value)?),
        "times" => Mark::Times(read(value)?),
        "unit" | "units" => Mark::Unit { measure: read(value)?, plural: name == "units" },
        "season" => Mark::Part(YearPart::Season(read(value)?)),
        "easter" => Mark::Part(YearPart::Holiday(Holiday::Easter(read(value)?))),
        "nth-weekday" => {
            let [nth, weekday, month] = value.split('/').map(read).collect::<Option<Vec<u8>>>()?[..] else {
                return None;
            };
            Mark::Part(YearPart::Holiday(Holiday::Weekday { month, weekday, nth }))
        }
        "part" => Mark::DayPart(read(value)?),
        "tense" => Mark::Tense(read(value)?),
        _ => Mark::Set(read(name)?, Some(read(value)?)),
    })
}

/// What a matched rule says.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub code: CodTemp,
    pub bare: Option<u16>,
    pub skip: bool,
    pub if_future: bool,
    pub opens_with_clock: bool,
}

/// A reading in the making. Its methods give `None` for words that do not add up, and the rule
/// then does not match.
#[derive(Default)]
pub(super) struct Draft {
    reading: Reading,
    day_first: bool,
    /// The number in hand, in hundredths.
    number: Option<u32>,
    /// The number that the latest digits displaced, and how many digits they were.
    displaced: (Option<u32>, usize),
    several: bool,
    afternoon: Option<bool>,
}

impl Draft {
    pub fn new(day_first: bool) -> Self {
        Self { day_first, ..Self::default() }
    }

    pub fn read_digits(&mut self, value: u32, width: usize) {
        self.displaced = (self.number.replace(value.saturating_mul(100)), width);
    }

    pub fn apply_all(&mut self, marks: &[Mark]) -> Option<()> {
        marks.iter().try_for_each(|&mark| self.apply(mark))
    }

    fn apply(&mut self, mark: Mark) -> Option<()> {
        let code = &mut self.reading.code;
        match mark {
            Mark::Add(value) => self.number = Some(self.number.unwrap_or(0).checked_add(value * 100)?),
            Mark::Times(factor) => {
                // In "two thousand three hundred", only the three is multiplied by a hundred.
                let number = self.number.unwrap_or(100);
                let low = number % (factor * 100 * 100).min(100_000);
                self.number = Some((number - low).checked_add(low.max(100).checked_mul(factor)?)?);
            }
            Mark::Set(field, value) => {
                let value = value.or_else(|| Some(self.number.take()? / 100))?;
                self.set(field, value)?;
            }
            Mark::Unit { measure, plural } => {
                let hundredths = self.number.take().or((!plural).then_some(100)).filter(|_| !self.several);
                let amount = Some(Amount { hundredths, measure });
                match code.amount {
                    None => code.amount = amount,
                    Some(larger) if larger.measure > measure && code.remainder.is_none() => {
                        code.remainder = amount
                    }
                    Some(_) => return None,
                }
            }
            Mark::Part(part) => code.part = Some(part),
            Mark::DayPart(part) => code.day_part = Some(part),
            Mark::Sense(sense) => code.sense = sense,
            Mark::Reference(reference) => code.reference = reference,
            Mark::Direction(direction) => code.direction = Some(direction),
            Mark::Tense(tense) => code.tense = Some(tense),
            Mark::Flag(flag) => self.raise(flag)?,
        }
        Some(())
    }

    fn set(&mut self, field: Field, value: u32) -> Option<()> {
        let code = &mut self.reading.code;
        let within =
            |least: u8, most: u8| u8::try_from(value).ok().filter(|value| (least..=most).contains(value));
        let year = i16::try_from(value).ok().filter(|year| (1..=9999).contains(year));
        match field {
            Field::Year => code.year = Some(Year::Full(year?)),
            Field::ShortYear => code.year = Some(Year::Short(within(0, 99)?)),
            Field::DoubtfulYear => code.year = Some(Year::Doubtful(year?)),
            Field::Decade if !value.is_multiple_of(10) => return None,
            Field::Decade => code.year = within(0, 90).map(Year::ShortDecade).or(year.map(Year::Decade)),
            Field::Century => code.year = Some(Year::Century(within(1, 30)? as i8)),
            Field::Month => code.part = Some(YearPart::Month(within(1, 12)?)),
            Field::Quarter => code.part = Some(YearPart::Quarter(within(1, 4)?)),
            Field::FourMonth => code.part = Some(YearPart::FourMonth(within(1, 3)?)),
            Field::Semester => code.part = Some(YearPart::Semester(within(1, 2)?)),
            Field::Week => code.part = Some(YearPart::Week(within(1, 53)?)),
            Field::Day => code.day = Some(within(1, 31)?),
            Field::Weekday => code.weekday = Some(within(1, 7)?),
            Field::Hour => {
                self.reading.opens_with_clock = *code == CodTemp::default();
                code.clock.get_or_insert_default().hour = within(0, 24)?;
            }
            Field::Minute => code.clock.get_or_insert_default().minute = within(0, 59)?,
            Field::Second => code.clock.get_or_insert_default().second = Some(within(0, 59)?),
            Field::MonthOrDay => {
                let (first, second) = (code.day?, within(1, 31)?);
                let day_first = first > 12 || second <= 12 && self.day_first;
                let (day, month) = if day_first { (first, second) } else { (second, first) };
                code.day = Some(day);
                return self.set(Field::Month, month.into());
            }
            Field::Bare => self.reading.bare = Some(value.try_into().ok()?),
        }
        Some(())
    }

    fn raise(&mut self, flag: Flag) -> Option<()> {
        let code = &mut self.reading.code;
        let (displaced, width) = self.displaced;
        match flag {
            Flag::Several => self.several = true,
            Flag::Drop => self.number = displaced,
            Flag::Half => match &mut code.amount {
                Some(amount) => amount.hundredths = amount.hundredths.map(|count| count.saturating_add(50)),
                None => self.number = Some(self.number.unwrap_or(0).checked_add(50)?),
            },
            Flag::Decimal => {
                self.number = Some(displaced?.checked_add(self.number? / 10_u32.checked_pow(width as u32)?)?)
            }
            Flag::Thousands => self.number = Some(displaced?.checked_mul(1000)?.checked_add(self.number?)?),
            Flag::HourMinute => {
                let digits = self.number.take()? / 100;
                self.set(Field::Hour, digits / 100)?;
                self.set(Field::Minute, digits % 100)?;
            }
            Flag::Am => self.afternoon = Some(false),
            Flag::Pm => self.afternoon = Some(true),
            Flag::Utc => code.clock.as_mut()?.utc = true,
            Flag::Bc => {
                code.year = Some(match code.year? {
                    Year::Full(year) | Year::Doubtful(year) => Year::Full(-year),
                    Year::Short(year) => Year::Full(-i16::from(year)),
                    Year::Decade(year) => Year::Decade(-year),
                    Year::ShortDecade(year) => Year::Decade(-i16::from(year)),
                    Year::Century(century) => Year::Century(-century),
                });
            }
            Flag::IfFuture => self.reading.if_future = true,
            Flag::Skip => self.reading.skip = true,
        }
        Some(())
    }

    pub fn finish(mut self) -> Option<Reading> {
        let code = &mut self.reading.code;
        if let Some(clock) = &mut code.clock {
            let by_part = code.day_part.take().and_then(|part| match part {
                DayPart::Night => Some((6..12).contains(&clock.hour)),
                DayPart::Morning => Some(false).filter(|_| clock.hour != 12),
                DayPart::Midday | DayPart::Afternoon | DayPart::Evening => Some(true),
                DayPart::Daytime => None,
            });
            if let Some(afternoon) = self.afternoon.or(by_part).filter(|_| clock.hour <= 12) {
                clock.hour = clock.hour % 12 + 12 * u8::from(afternoon);
            }
            if clock.hour == 24 && clock.minute > 0 {
                return None;
            }
        }
        let says_nothing = *code == CodTemp::default() && self.reading.bare.is_none() && !self.reading.skip;
        (!says_nothing).then_some(self.reading)
    }
}
