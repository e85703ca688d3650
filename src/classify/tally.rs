//! Neighbours' votes. Counting up to a larger k goes on from a smaller one.

use crate::collection::ClassId;
use crate::text::Neighbour;

pub(super) struct Tally {
    /// Each class's share of the votes.
    pub shares: Vec<f32>,
    votes: Vec<f32>,
    total: f32,
    counted: usize,
}

impl Tally {
    pub fn new(classes: usize) -> Self {
        Self { shares: vec![0.0; classes], votes: vec![0.0; classes], total: 0.0, counted: 0 }
    }

    pub fn clear(&mut self) {
        self.votes.fill(0.0);
        (self.total, self.counted) = (0.0, 0);
    }

    /// Gives whether any of the first k has a vote.
    pub fn count(&mut self, neighbours: &[Neighbour], k: usize, classes: &[ClassId]) -> bool {
        let mut total = self.total;
        for neighbour in neighbours.iter().take(k).skip(self.counted) {
            self.votes[classes[neighbour.document as usize].index()] += neighbour.similarity;
            total += neighbour.similarity;
        }
        (self.total, self.counted) = (total, k);
        let divisor = if total > 0.0 { total } else { 1.0 };
        self.shares.iter_mut().zip(&self.votes).for_each(|(share, votes)| *share = votes / divisor);
        total > 0.0
    }
}
