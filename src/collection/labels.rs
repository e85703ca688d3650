use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::text::Vocabulary;

/// More distinct labels than this are ids or free text, and no classifier is trained on them.
pub const MAX_CLASSES: usize = 5_000;

/// A class's place in the alphabetical list of labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClassId(pub u32);

impl ClassId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The classes of a collection. Labels stay text, so "03" is not "3"; those that differ only in
/// letter case, spacing or the encoding of accents are one class.
pub struct Labels {
    /// Each class under its most common spelling.
    pub names: Vec<String>,
    pub classes: Vec<Option<ClassId>>,
    /// The names of the classes that were spelled in more than one way.
    pub merged: Vec<String>,
}

/// With single spaces and composed accents.
pub fn tidy_label(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

impl Labels {
    /// `written` gives each document's place among the `spellings`.
    pub fn new(spellings: &Vocabulary, written: &[u32]) -> Self {
        let mut uses = vec![0usize; spellings.len()];
        written.iter().for_each(|&spelling| uses[spelling as usize] += 1);
        let tidy: Vec<String> = spellings.iter().map(|label| tidy_label(label)).collect();
        let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (spelling, label) in tidy.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
            alike.entry(label.to_lowercase()).or_default().push(spelling);
        }
        let (mut names, mut merged) = (Vec::new(), Vec::new());
        let mut class_of = vec![None; spellings.len()];
        for (class, group) in (0..).map(ClassId).zip(alike.into_values()) {
            group.iter().for_each(|&spelling| class_of[spelling] = Some(class));
            let commonest =
                group.iter().rev().max_by_key(|&&spelling| uses[spelling]).expect("groups are not empty");
            names.push(tidy[*commonest].clone());
            if group.len() > 1 {
                merged.push(tidy[*commonest].clone());
            }
        }
        let classes = written.iter().map(|&spelling| class_of[spelling as usize]).collect();
        Self { names, classes, merged }
    }

    /// Gives some classes one name, which makes them one with any class that has it.
    pub fn renamed(self, labels: &[String], into: &str) -> Self {
        let renamed: BTreeSet<String> =
            labels.iter().chain([&into.to_owned()]).map(|label| label.to_lowercase()).collect();
        let mut spellings = Vocabulary::from_iter([String::new()]);
        let new_name = |name: String| if renamed.contains(&name.to_lowercase()) { into.into() } else { name };
        let places: Vec<u32> =
            self.names.into_iter().map(|name| spellings.insert_full(new_name(name)).0 as u32).collect();
        let written: Vec<u32> =
            self.classes.iter().map(|class| class.map_or(0, |class| places[class.index()])).collect();
        Self { merged: self.merged, ..Self::new(&spellings, &written) }
    }
}
