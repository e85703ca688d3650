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
    keys: Box<[u64]>,
    held: usize,
    floor: f32,
}

impl TopK {
    pub fn new(k: usize) -> Self {
        Self { k, keys: vec![0; 2 * k].into(), held: 0, floor: f32::MIN_POSITIVE }
    }

    /// What one takes.
    pub fn bytes(k: usize) -> usize {
        2 * k * size_of::<u64>() + size_of::<Self>()
    }

    /// No similarity below this can be among the best.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    /// Each is written down, and then counted or not, since a branch here would be a coin toss.
    #[inline(always)]
    pub fn offer(&mut self, neighbours: impl IntoIterator<Item = Neighbour>) {
        let (mut held, mut floor) = (self.held, self.floor);
        for Neighbour { document, similarity } in neighbours {
            if held >= self.keys.len() {
                floor = self.keep_best(held);
                held = self.k;
            }
            self.keys[held] = u64::from(!similarity.to_bits()) << 32 | u64::from(document);
            held += usize::from(similarity >= floor);
        }
        (self.held, self.floor) = (held, floor);
    }

    /// Moves the best to the front, and gives the least of them.
    #[inline(never)]
    fn keep_best(&mut self, held: usize) -> f32 {
        neighbour_of(*self.keys[..held].select_nth_unstable(self.k - 1).1).similarity
    }

    /// Gives the best first, and is ready for the next search.
    pub fn finish(&mut self) -> Vec<Neighbour> {
        let held = std::mem::take(&mut self.held);
        if held > self.k {
            self.keep_best(held);
        }
        self.floor = f32::MIN_POSITIVE;
        let best = &mut self.keys[..held.min(self.k)];
        best.sort_unstable();
        best.iter().copied().map(neighbour_of).collect()
    }
}

fn neighbour_of(key: u64) -> Neighbour {
    Neighbour { document: key as u32, similarity: f32::from_bits(!((key >> 32) as u32)) }
}
