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
}

impl TopK {
    pub fn new(k: usize) -> Self {
        Self { k, keys: Vec::with_capacity(2 * k), floor: f32::MIN_POSITIVE }
    }

    /// What one takes.
    pub fn bytes(k: usize) -> usize {
        2 * k * size_of::<u64>() + size_of::<Self>()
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

    /// Gives the best first, and is ready for the next search.
    pub fn finish(&mut self) -> Vec<Neighbour> {
        if self.keys.len() > self.k {
            self.keep_best();
        }
        self.keys.sort_unstable();
        self.floor = f32::MIN_POSITIVE;
        self.keys.drain(..).map(neighbour_of).collect()
    }
}

fn neighbour_of(key: u64) -> Neighbour {
    Neighbour { document: key as u32, similarity: f32::from_bits(!((key >> 32) as u32)) }
}
