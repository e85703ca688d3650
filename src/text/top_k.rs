#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub document: u32,
    pub similarity: f32,
}

/// Keeps the k most similar documents, ties to the earlier one. A running floor and a selection
/// whenever the buffer fills cost less than a heap.
pub struct TopK {
    k: usize,
    /// Positive floats order as their bits do, so one integer holds similarity and tie-break.
    keys: Vec<u64>,
    floor: f32,
    best: Vec<Neighbour>,
}

impl TopK {
    pub fn new(k: usize) -> Self {
        Self { k, keys: Vec::new(), floor: f32::MIN_POSITIVE, best: Vec::new() }
    }

    /// No similarity below this can be among the best.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    #[inline]
    pub fn offer(&mut self, document: usize, similarity: f32) {
        if similarity >= self.floor {
            self.keys.push(u64::from(!similarity.to_bits()) << 32 | document as u64);
            if self.keys.len() >= 2 * self.k {
                self.keep_best();
            }
        }
    }

    #[inline(never)]
    fn keep_best(&mut self) {
        let (_, &mut last, _) = self.keys.select_nth_unstable(self.k - 1);
        self.floor = neighbour_of(last).similarity;
        self.keys.truncate(self.k);
    }

    /// Ends one search and readies the next.
    pub fn finish(&mut self) {
        if self.keys.len() > self.k {
            self.keep_best();
        }
        self.keys.sort_unstable();
        self.best.clear();
        self.best.extend(self.keys.drain(..).map(neighbour_of));
        self.floor = f32::MIN_POSITIVE;
    }

    /// The result of the last finished search, best first.
    pub fn best(&self) -> &[Neighbour] {
        &self.best
    }
}

fn neighbour_of(key: u64) -> Neighbour {
    Neighbour { document: key as u32, similarity: f32::from_bits(!((key >> 32) as u32)) }
}
