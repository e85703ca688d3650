//! Which date does a relative expression count from?

use chrono::Datelike;

use super::Stretch;
use super::story::Story;
use crate::extract::tag::Tagged;
use crate::extract::{Anchor, CodTemp, Direction, Link, Measure, Reason, Reference, Sense, Year};

/// The publication date and the dates that the text has mentioned so far.
pub(super) struct Anchors<'a> {
    pub story: Story,
    /// The expressions after the one being read.
    pub following: &'a [Tagged],
    pub published: Option<Stretch>,
    /// Whether dates without a year follow the story rather than publication.
    narrative: bool,
    /// The latest mention of any precision up to a year.
    latest: Option<Stretch>,
    /// Where the story stands: the latest mention that was no aside.
    scene: Option<Stretch>,
    /// The latest day mentioned, and in which sentence.
    day: Option<(Stretch, u32)>,
    /// The quarter under report, for "the quarter" and "a year earlier".
    pub quarter: Option<Stretch>,
    /// The latest mention in the sentence being read.
    pub in_sentence: Option<Stretch>,
    /// The start of the range that the expression being read ends.
    pub opening: Option<Stretch>,
    /// A day named a few words on: the Friday of "at 10:35 (0735 GMT) Friday".
    pub day_ahead: Option<CodTemp>,
    pub sentence: u32,
    /// The latest sentence that mentioned a quarter.
    quarter_sentence: u32,
}

impl<'a> Anchors<'a> {
    pub fn new(tagged: &[Tagged], published: Option<Stretch>) -> Self {
        Self {
            published,
            narrative: published.is_none_or(|published| tells_history(tagged, published.day.year())),
            latest: None,
            scene: None,
            story: Story::default(),
            following: &[],
            day: None,
            quarter: None,
            in_sentence: None,
            opening: None,
            day_ahead: None,
            sentence: 0,
            quarter_sentence: 0,
        }
    }

    /// Whether a published text tells of times long before it.
    pub fn is_history(&self) -> bool {
        self.narrative && self.published.is_some()
    }

    /// Moves on to an expression.
    pub fn reach(&mut self, expression: &Tagged, following: &'a [Tagged]) {
        const NEARBY_BYTES: usize = 40;
        self.following = following;
        if std::mem::replace(&mut self.sentence, expression.sentence) != expression.sentence {
            self.in_sentence = None;
        }
        self.opening = self.in_sentence.filter(|_| expression.code.link == Link::Closes);
        let is_near = |next: &&Tagged| {
            next.sentence == expression.sentence && next.span.start - expression.span.end < NEARBY_BYTES
        };
        let mut nearby = following.iter().take(2).take_while(is_near).map(|next| next.code);
        self.day_ahead = nearby.find(|code| code.sense == Sense::Point && code.names_a_day());
    }

    pub fn remember(&mut self, stretch: Stretch, anchor: Anchor, expression: &Tagged) {
        let code = &expression.code;
        let counts_years = code.amount.is_some_and(|amount| amount.measure == Measure::Year);
        // "A year earlier" is a comparison, and what follows goes on from the date before it.
        if counts_years && code.reference != Reference::Speech && code.direction == Some(Direction::Past) {
            return;
        }
        if stretch.measure > Measure::Year {
            self.scene = self.scene.or(Some(stretch));
            return;
        }
        if stretch.is_quarter() {
            self.quarter_sentence = self.sentence;
        }
        self.in_sentence = Some(stretch);
        self.latest = Some(stretch);
        if stretch.measure == Measure::Day {
            self.day = Some((stretch, self.sentence));
        }
        if stretch.is_quarter()
            && code.year.is_none()
            && !counts_years
            && code.tense != Some(Direction::Future)
        {
            self.quarter = self.quarter.or(Some(stretch));
        }
        // The present of a quotation or of the writer is no part of the story.
        if self.narrative && anchor == Anchor::Publication {
            return;
        }
        self.story.add(stretch, expression);
        if !self.scene.is_some_and(|scene| is_aside(stretch, scene, expression.leads)) {
            self.scene = Some(stretch);
        }
    }

    /// Whether this sentence or the two before it mention a quarter.
    pub fn is_about_quarters(&self) -> bool {
        self.sentence.wrapping_sub(self.quarter_sentence) <= 2
    }

    /// The day of a time that names none, if this sentence or the few before it mention one.
    pub fn recent_day(&self) -> Option<Stretch> {
        self.day.filter(|&(_, sentence)| self.sentence.wrapping_sub(sentence) <= 3).map(|(day, _)| day)
    }

    /// The date to count from, which must be at least as precise as `needed`.
    pub fn base(&self, reference: Reference, needed: Measure) -> (Anchor, Result<Stretch, Reason>) {
        let fits = |stretch: &Stretch| stretch.measure <= needed;
        let by_story = reference == Reference::Unstated || self.narrative && needed < Measure::Year;
        let mention = if by_story { self.scene } else { self.latest };
        let still_holds = |day: &Stretch| mention.is_some_and(|mention| mention.period().contains(day.day));
        let earlier = mention.filter(fits).or(self.day.map(|(day, _)| day).filter(still_holds));
        let follows_story = match reference {
            Reference::Unstated => self.narrative && self.scene.is_some(),
            Reference::Mentioned => mention.is_some() || self.narrative,
            Reference::Speech | Reference::Event | Reference::Comparison => false,
        };
        if follows_story {
            return (Anchor::Earlier, earlier.ok_or(Reason::NoEarlierDate));
        }
        let published = self.published.ok_or(Reason::NoPublicationDate);
        (
            Anchor::Publication,
            published.and_then(|date| Some(date).filter(fits).ok_or(Reason::CoarsePublicationDate)),
        )
    }
}

/// Whether a year leaves the scene where it was, as "the treaty of 1839" does in August 1914.
fn is_aside(mention: Stretch, scene: Stretch, leads_sentence: bool) -> bool {
    if mention.measure != Measure::Year || scene.measure > Measure::Year {
        return false;
    }
    let years = mention.day.year() - scene.day.year();
    let follows_on = if scene.measure == Measure::Year { years.abs() <= 30 } else { years == 1 };
    years == 0 || !leads_sentence && !follows_on
}

/// A history names years long past and writes its dates out in full. It seldom speaks of
/// "yesterday" or "on Friday" as news does.
fn tells_history(tagged: &[Tagged], published: i32) -> bool {
    let points = tagged.iter().filter(|expression| expression.code.sense == Sense::Point);
    let evidence = points.map(|Tagged { code, leads, .. }| match code.year {
        Some(Year::Full(year)) => match (published - i32::from(year), code.part.is_some()) {
            (1000.., _) => 8,
            (20.., _) if *leads || code.day.is_some() => 8,
            (3.., true) => 4,
            (20.., false) => 3,
            (3.., false) => 2,
            (0.., has_month) => has_month.into(),
            _ => -4,
        },
        None if code.reference == Reference::Speech || code.weekday.is_some() && code.day.is_none() => -14,
        None if code.tense == Some(Direction::Future) => -6,
        _ => 0,
    });
    evidence.sum::<i64>() >= 8
}
