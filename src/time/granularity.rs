use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// The twelve granularities of Llidó et al., coarsest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Granularity {
    Millennium,
    Century,
    Decade,
    Year,
    Semester,
    FourMonth,
    Quarter,
    Month,
    /// Days 1 to 7 of the enclosing period, then 8 to 14, and so on. The last may be short.
    Week,
    /// Monday is 1.
    WeekDay,
    MonthDay,
    /// Counted from 1 January of year 1, which is day 1.
    Day,
}

impl Granularity {
    pub fn letter(self) -> char {
        b"lszyeqtmwxdi"[self as usize].into()
    }

    /// The paper writes the four-month period both as `q` and as `c`.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = if letter == 'c' { 'q' } else { letter };
        Self::VARIANTS.iter().copied().find(|granularity| granularity.letter() == letter)
    }

    /// The length in months, for those made of whole months.
    pub fn months(self) -> Option<i32> {
        [12_000, 1200, 120, 12, 6, 4, 3, 1].get(self as usize).copied()
    }

    /// Whether a label of this granularity places a time with no coarser one before it.
    pub fn is_absolute(self) -> bool {
        matches!(self, Self::Millennium | Self::Century | Self::Year | Self::Day)
    }

    /// Day, month-day and week-day are equivalent, so none is finer than another.
    pub fn is_finer_than(self, other: Self) -> bool {
        self.min(Self::WeekDay) > other.min(Self::WeekDay)
    }

    fn partitions(self, whole: Self) -> bool {
        match (self.months(), whole.months()) {
            (Some(part), Some(whole)) => part < whole && whole % part == 0,
            _ if self == Self::WeekDay => whole == Self::Week,
            _ => self != Self::Day && self.is_finer_than(whole),
        }
    }
}

/// The granularities of a point, such as `ymd`: an absolute one, then each dividing the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pattern(u16);

impl Pattern {
    pub fn new(granularities: &[Granularity]) -> Option<Self> {
        let nested = granularities.windows(2).all(|pair| pair[1].partitions(pair[0]));
        (granularities.first()?.is_absolute() && nested).then(|| Self::of(granularities))
    }

    /// The usual way to write a point of this granularity: `ym` for a month, `sz` for a decade.
    pub fn ending_in(finest: Granularity) -> Self {
        use Granularity::*;
        match finest {
            Millennium | Century | Year | Day => Self::of(&[finest]),
            Decade => Self::of(&[Century, Decade]),
            Semester | FourMonth | Quarter | Month => Self::of(&[Year, finest]),
            Week | MonthDay => Self::of(&[Year, Month, finest]),
            WeekDay => Self::of(&[Year, Month, Week, WeekDay]),
        }
    }

    fn of(granularities: &[Granularity]) -> Self {
        Self(granularities.iter().fold(0, |bits, &granularity| bits | 1 << granularity as u16))
    }

    pub fn granularities(self) -> impl Iterator<Item = Granularity> {
        Granularity::VARIANTS
            .iter()
            .copied()
            .filter(move |&granularity| self.0 >> granularity as u16 & 1 == 1)
    }

    pub fn finest(self) -> Granularity {
        self.granularities().last().unwrap_or(Granularity::Day)
    }
}
