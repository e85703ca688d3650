//! An invented town's newspaper, in which each of the three temporal effects can be turned up.

mod lexicon;

use serde::{Deserialize, Serialize};

use crate::collection::TableBuilder;
use crate::error::{Result, require_within};
use crate::import::{FileReport, Imported};
use crate::random::Random;
use lexicon::{ENDINGS, FAMILY_NAMES, PLACE_KINDS, PLACES, SECTIONS, SENTENCES, Section};

const FIRST_YEAR: usize = 2001;
const YEARS: usize = 20;

/// The newest documents are left without a label, so that there is something to label.
const UNLABELLED_ONE_IN: usize = 25;

/// How often a phrase, and a name, is from the document's own section rather than from any.
const PHRASE_ON_TOPIC: f64 = 0.32;
const NAME_ON_TOPIC: f64 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulation {
    pub documents: usize,
    /// About how many words a document has.
    pub words: usize,
    /// From 0 to 1: how far the sections' shares of the paper move.
    pub class_drift: f64,
    /// From 0 to 1: how fast people and places move from one section to another.
    pub term_drift: f64,
    /// From 0 to 1: how far pairs of sections come to share their words.
    pub similarity_drift: f64,
    pub seed: u32,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            documents: 6_000,
            words: 30,
            class_drift: 0.5,
            term_drift: 0.6,
            similarity_drift: 0.4,
            seed: 1,
        }
    }
}

impl Simulation {
    pub fn generate(self) -> Result<Imported> {
        require_within("The number of documents", self.documents, 20..=2_000_000)?;
        require_within("The number of words", self.words, 5..=1_000)?;
        for effect in [self.class_drift, self.term_drift, self.similarity_drift] {
            require_within("A temporal effect", effect, 0.0..=1.0)?;
        }
        let mut town = Town::new(self);
        let mut table = TableBuilder::default();
        for number in 0..self.documents {
            let time = number as f64 / self.documents as f64;
            let day = (time * (YEARS * 12 * 28) as f64) as usize;
            let date =
                format!("{}-{:02}-{:02}", FIRST_YEAR + day / (12 * 28), day / 28 % 12 + 1, day % 28 + 1);
            let section = town.section_at(time);
            let is_labelled = number < self.documents - self.documents / UNLABELLED_ONE_IN;
            let label = if is_labelled { SECTIONS[section].name } else { "" };
            let (id, text) = (format!("sim-{}", number + 1), town.story(section, time));
            table.push(number as u32 + 2, [id.as_str(), &date, label, &text].into_iter());
        }
        let report = FileReport {
            name: "Simulated town newspaper".into(),
            format: "simulated".into(),
            encoding: "UTF-8".into(),
            ..FileReport::default()
        };
        Ok(Imported {
            table: table.finish(["id", "date", "label", "text"].map(String::from).into()),
            report,
            ..Imported::default()
        })
    }
}

/// A person or a place, which the paper ties to one section at a time.
struct Name {
    word: &'static str,
    /// The sections it passes through, and how far into its first stay it starts.
    career: [usize; 8],
    head_start: f64,
}

struct Town {
    simulation: Simulation,
    random: Random,
    people: Vec<Name>,
    places: Vec<Name>,
}

impl Town {
    fn new(simulation: Simulation) -> Self {
        let mut random = Random::new(simulation.seed);
        let mut names = |words: &'static str| -> Vec<Name> {
            let named = words.split(' ').enumerate().map(|(number, word)| Name {
                word,
                career: std::array::from_fn(|stay| {
                    if stay == 0 { number % SECTIONS.len() } else { random.below(SECTIONS.len()) }
                }),
                head_start: random.fraction(),
            });
            named.collect()
        };
        let (people, places) = (names(FAMILY_NAMES), names(PLACES));
        Self { simulation, random, people, places }
    }

    /// The first effect: each section's share follows a wave of its own phase.
    fn section_at(&mut self, time: f64) -> usize {
        let share = |section: usize| {
            let phase = section as f64 / SECTIONS.len() as f64 + 0.6 * time;
            libm::exp(1.6 * self.simulation.class_drift * libm::sin(std::f64::consts::TAU * phase))
        };
        let shares: Vec<f64> = (0..SECTIONS.len()).map(share).collect();
        self.random.weighted(&shares)
    }

    /// The second effect: names change section, up to six times in the span.
    fn name(&mut self, is_person: bool, section: usize, time: f64) -> &'static str {
        let names = if is_person { &self.people } else { &self.places };
        let stays = 6.0 * self.simulation.term_drift * time;
        let on_topic = self.random.chance(NAME_ON_TOPIC);
        let fitting: Vec<&Name> =
            names.iter().filter(|name| name.career[(name.head_start + stays) as usize] == section).collect();
        if on_topic && !fitting.is_empty() {
            self.random.pick(&fitting).word
        } else {
            self.random.pick(names).word
        }
    }

    /// The third effect: a section borrows more and more from its partner, up to half its phrases.
    fn phrase(&mut self, list: fn(&Section) -> &'static str, section: usize, time: f64) -> &'static str {
        let source = if !self.random.chance(PHRASE_ON_TOPIC) {
            self.random.below(SECTIONS.len())
        } else if self.random.chance(0.5 * self.simulation.similarity_drift * time) {
            section ^ 1
        } else {
            section
        };
        self.one_of(list(&SECTIONS[source]))
    }

    fn one_of(&mut self, list: &'static str) -> &'static str {
        self.random.pick::<&str>(&list.split(", ").collect::<Vec<_>>())
    }

    fn story(&mut self, section: usize, time: f64) -> String {
        let mut sentences: Vec<String> = Vec::new();
        let mut words = 0;
        // Stops at the sentence that comes nearest to the length.
        while words == 0 || words + 6 < self.simulation.words {
            let pattern = *self.random.pick(&SENTENCES);
            let parts = pattern.split(['{', '}']).map(|part| match part {
                "person" => self.name(true, section, time),
                "place" => self.name(false, section, time),
                "kind" => self.one_of(PLACE_KINDS),
                "when" => self.one_of(ENDINGS),
                "who" => self.phrase(|section| section.who, section, time),
                "did" => self.phrase(|section| section.did, section, time),
                "what" => self.phrase(|section| section.what, section, time),
                literal => literal,
            });
            let mut sentence: String = parts.collect();
            sentence[..1].make_ascii_uppercase();
            words += sentence.split(' ').count();
            sentences.push(sentence);
        }
        sentences.join(" ")
    }
}
