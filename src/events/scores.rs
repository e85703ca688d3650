//! How well do events agree with known topics?

use serde::{Deserialize, Serialize};

use crate::collection::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// The overall F1 of equations 8 and 9.
    pub f1: f64,
    pub b_cubed_f1: f64,
}

impl Agreement {
    /// Over the documents that have a topic; `None` if none has.
    pub fn new(topics: &[Option<ClassId>], events: impl IntoIterator<Item = u32>) -> Option<Self> {
        let labelled = topics
            .iter()
            .zip(events)
            .filter_map(|(topic, event)| Some((topic.as_ref()?.index(), event as usize)));
        let mut pairs: Vec<(usize, usize)> = labelled.collect();
        pairs.sort_unstable();
        let mut event_sizes = vec![0.0; pairs.iter().map(|pair| pair.1).max()? + 1];
        pairs.iter().for_each(|&(_, event)| event_sizes[event] += 1.0);

        let (mut f1, mut precision, mut recall) = (0.0, 0.0, 0.0);
        for topic in pairs.chunk_by(|one, other| one.0 == other.0) {
            let (topic_size, mut best) = (topic.len() as f64, 0.0f64);
            for cell in topic.chunk_by(PartialEq::eq) {
                let (shared, event_size) = (cell.len() as f64, event_sizes[cell[0].1]);
                best = best.max(2.0 * shared / (topic_size + event_size));
                precision += shared * shared / event_size;
                recall += shared * shared / topic_size;
            }
            f1 += topic_size * best;
        }
        let documents = pairs.len() as f64;
        Some(Self {
            f1: f1 / documents,
            b_cubed_f1: 2.0 * precision * recall / (precision + recall) / documents,
        })
    }
}
