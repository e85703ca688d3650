//! The notation of grammar rules. `docs/time-expressions.md` describes it.

use std::ops::RangeInclusive;

use super::marks::{self, Mark};

pub(super) enum Pattern<'a> {
    Sequence(Vec<Pattern<'a>>),
    Either(Vec<Pattern<'a>>),
    /// One token out of a set such as `the|@month|#1-31`, or a phrase by its name.
    Take(&'a str),
    /// A condition on a token nearby, where offset 0 is the next to be taken.
    Look {
        offset: i8,
        terms: &'a str,
        wanted: bool,
    },
    Glued(bool),
    Capital(bool),
    Marks(Vec<Mark>),
}

impl<'a> Pattern<'a> {
    pub fn parse(rule: &'a str) -> Self {
        let mut items = rule.split_whitespace();
        let (pattern, closer) = Self::group(&mut items);
        assert!(closer.is_none(), "unbalanced brackets in \"{rule}\"");
        pattern
    }

    /// Reads up to the closing bracket, and returns that too.
    fn group(items: &mut impl Iterator<Item = &'a str>) -> (Self, Option<&'a str>) {
        let (mut alternatives, mut sequence) = (Vec::new(), Vec::new());
        let closer = loop {
            match items.next() {
                Some("(") => sequence.push(match Self::group(items) {
                    (inner, Some(")?")) => inner.optional(),
                    (inner, Some(_)) => inner,
                    (_, None) => panic!("a bracket is never closed"),
                }),
                Some("|") => alternatives.push(Self::Sequence(std::mem::take(&mut sequence))),
                closer @ (None | Some(")" | ")?")) => break closer,
                Some(item) => sequence.push(Self::item(item)),
            }
        };
        alternatives.push(Self::Sequence(sequence));
        (Self::Either(alternatives), closer)
    }

    fn item(item: &'a str) -> Self {
        let (wanted, condition) = item.strip_prefix('!').map_or((true, item), |rest| (false, rest));
        let mut looks = [("<<", -2), ("<", -1), (">>", 1), (">", 0)].into_iter();
        if let Some((terms, offset)) =
            looks.find_map(|(sign, offset)| Some((condition.strip_prefix(sign)?, offset)))
        {
            return Self::Look { offset, terms, wanted };
        }
        match (condition, item.strip_suffix('?')) {
            ("~", _) => Self::Glued(wanted),
            ("^", _) => Self::Capital(wanted),
            _ if item.starts_with('{') => Self::Marks(marks::parse(item)),
            (_, Some(set)) => Self::Take(set).optional(),
            (_, None) => Self::Take(item),
        }
    }

    /// Visits the terms of every token that is taken or looked at.
    pub fn for_each_set(&self, visit: &mut impl FnMut(&'a str)) {
        match self {
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().for_each(|part| part.for_each_set(visit))
            }
            Self::Take(terms) | Self::Look { terms, .. } => visit(terms),
            Self::Glued(_) | Self::Capital(_) | Self::Marks(_) => {}
        }
    }

    fn optional(self) -> Self {
        Self::Either(vec![self, Self::Sequence(Vec::new())])
    }
}

/// `#` is any run of digits, `#1-31` one in that range, and `##0-59` one of exactly two digits.
#[derive(Clone, Debug)]
pub(super) struct Digits {
    pub width: RangeInclusive<usize>,
    pub value: RangeInclusive<u32>,
}

impl Digits {
    pub fn parse(term: &str) -> Option<Self> {
        let range = term.strip_prefix('#')?.trim_start_matches('#');
        let (least, most) = range.split_once('-').unwrap_or(("0", "999999"));
        let width = match term.len() - range.len() {
            1 => 1..=most.len().max(2),
            exact => exact..=exact,
        };
        Some(Self { width, value: least.parse().ok()?..=most.parse().ok()? })
    }
}
