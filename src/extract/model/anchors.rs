//! Which date does a relative expression count from?

use chrono::Datelike;

use super::Stretch;
use crate::extract::tag::Tagged;
use crate::extract::{Anchor, CodTemp, Link, Measure, Reason, Reference, Sense, Year};

/// The publication date and the dates that the text has mentioned so far.
pub(super) struct Anchors {
    pub published: Option<Stretch>,
    narrative: bool,
    /// The latest mention of any precision up to a year.
    latest: Option<Stretch>,
    /// Where the story stands: the latest mention that was no aside.
    story: Option<Stretch>,
    day: Option<Stretch>,
    /// The quarter under report, for "the quarter" and "a year earlier".
    pub quarter: Option<Stretch>,
    /// The latest mention in the sentence being read.
    pub in_sentence: Option<Stretch>,
    /// The start of the range or list that the expression being read continues.
    pub opening: Option<Stretch>,
    /// The first year written out later in the sentence.
    pub year_ahead: Option<Stretch>,
    sentence: u32,
    previous_link: Link,
}

impl Anchors {
    pub fn new(tagged: &[Tagged], published: Option<Stretch>) -> Self {
        Self {
            published,
            narrative: published.is_none_or(|published| tells_history(tagged, published.day.year())),
            latest: None,
            story: None,
            day: None,
            quarter: None,
            in_sentence: None,
            opening: None,
            year_ahead: None,
            sentence: 0,
            previous_link: Link::Alone,
        }
    }

    /// Whether a published text tells of times long before it.
    pub fn is_narrative(&self) -> bool {
        self.narrative && self.published.is_some()
    }

    pub fn reach(&mut self, expression: &Tagged, following: &[Tagged]) {
        if std::mem::replace(&mut self.sentence, expression.sentence) != expression.sentence {
            self.in_sentence = None;
        }
        let link = std::mem::replace(&mut self.previous_link, expression.code.link);
        self.opening = self.in_sentence.filter(|_| link == Link::Opens);
        let ahead = following.iter().take(3).take_while(|next| next.sentence == expression.sentence);
        self.year_ahead = ahead
            .filter_map(|next| written_year(&next.code))
            .find_map(|year| Stretch::of_year(year, Measure::Year));
    }

    pub fn remember(&mut self, stretch: Stretch, expression: &Tagged) {
        let code = &expression.code;
        if stretch.measure > Measure::Year {
            self.story = self.story.or(Some(stretch));
            return;
        }
        // "A year earlier" is a comparison, and what follows goes on from the date before it.
        let looks_back = code.reference == Reference::Mentioned
            && self.latest.is_some_and(|latest| stretch.day < latest.day);
        if looks_back && code.amount.is_some_and(|amount| amount.measure == Measure::Year) {
            return;
        }
        self.in_sentence = Some(stretch);
        self.latest = Some(stretch);
        if stretch.measure == Measure::Day {
            self.day = Some(stretch);
        }
        if stretch.is_quarter()
            && code.year.is_none()
            && code.amount.is_none_or(|amount| amount.measure != Measure::Year)
        {
            self.quarter = Some(stretch);
        }
        let is_aside = self.story.is_some_and(|story| {
            let years = stretch.day.year() - story.day.year();
            story.measure < Measure::Year
                && stretch.measure == Measure::Year
                && (years == 0 || !expression.leads)
        });
        if !is_aside {
            self.story = Some(stretch);
        }
    }

    /// The date to count from, which must be at least as precise as `needed`.
    pub fn base(&self, reference: Reference, needed: Measure) -> (Anchor, Result<Stretch, Reason>) {
        let fits = |stretch: &Stretch| stretch.measure <= needed;
        let mention = if self.narrative && needed < Measure::Year || reference == Reference::Unstated {
            self.story
        } else {
            self.latest
        };
        let same_year = |day: &Stretch| {
            !self.narrative || self.story.is_some_and(|story| story.day.year() == day.day.year())
        };
        let earlier = mention.filter(fits).or(self.day.filter(same_year));
        let follows_story = match reference {
            Reference::Unstated => self.narrative && self.story.is_some(),
            Reference::Mentioned => earlier.is_some() || self.narrative,
            Reference::Speech | Reference::Event => false,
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

fn written_year(code: &CodTemp) -> Option<i32> {
    match code.year? {
        Year::Full(year) => Some(i32::from(year) + i32::from(year < 0)),
        _ => None,
    }
}

/// A history names years long past, and seldom speaks of "yesterday" or "on Friday" as news does.
fn tells_history(tagged: &[Tagged], published: i32) -> bool {
    let evidence = tagged.iter().filter(|expression| expression.code.sense == Sense::Point).map(
        |Tagged { code, .. }| match written_year(code).map(|year| published - year) {
            Some(20..) if code.part.is_some() => 4,
            Some(20..) => 2,
            Some(3..) if code.part.is_some() => 2,
            Some(3..) => 1,
            Some(_) => -2,
            None if code.reference == Reference::Speech || code.weekday.is_some() => -8,
            None => 0,
        },
    );
    evidence.sum::<i64>() >= 4
}
