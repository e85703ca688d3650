//! Single-Pass clustering (section 5 of Llidó et al.), on an inverted index of the open clusters.

use super::{Clustering, Reason};
use crate::collection::{Dataset, DocumentId};
use crate::similarity::{Measure, Similarity, Times, date_order};
use crate::text::{Row, Sparse, Weigher};

/// A window of days closes nothing where all dates are equal or missing, so a cluster also closes
/// once this many documents have gone by.
const LONGEST_WAIT: usize = 50_000;

pub struct SinglePass<'a> {
    times: &'a [Times],
    order: Vec<DocumentId>,
    /// In the order of `order`.
    vectors: Sparse<f32>,
    terms: usize,
    window: i32,
}

/// Its vector is the sum of its documents', and lies in the index.
#[derive(Clone, Copy)]
struct Cluster {
    squared_length: f32,
    /// The step at which its latest document came.
    latest: u32,
    /// With the document in hand.
    product: f32,
}

/// For each term, the open clusters that have it, with its weight in each.
struct Centroids {
    postings: Vec<Vec<(u32, f32)>>,
    clusters: Vec<Cluster>,
    touched: Vec<u32>,
}

impl Centroids {
    /// Multiplies a vector with each cluster still open, and takes the others out of its terms' lists.
    #[inline(never)]
    fn multiply(&mut self, vector: Row<f32>, oldest_open: u32) {
        self.touched.drain(..).for_each(|cluster| self.clusters[cluster as usize].product = 0.0);
        for (term, weight) in vector.iter() {
            self.postings[term].retain(|&(number, value)| {
                let cluster = &mut self.clusters[number as usize];
                let is_open = cluster.latest >= oldest_open;
                if is_open {
                    if cluster.product == 0.0 {
                        self.touched.push(number);
                    }
                    cluster.product += weight * value;
                }
                is_open
            });
        }
    }

    /// Adds the vector that was last multiplied to a cluster, or to the next new one.
    #[inline(never)]
    fn add(&mut self, vector: Row<f32>, number: u32, step: u32) {
        let is_new = number as usize == self.clusters.len();
        if is_new {
            self.clusters.push(Cluster { squared_length: 0.0, latest: step, product: 0.0 });
        }
        let cluster = &mut self.clusters[number as usize];
        cluster.squared_length += 2.0 * cluster.product + 1.0;
        cluster.latest = step;
        for (term, weight) in vector.iter() {
            let list = &mut self.postings[term];
            match if is_new { None } else { list.iter_mut().rfind(|posting| posting.0 == number) } {
                Some(posting) => posting.1 += weight,
                None => list.push((number, weight)),
            }
        }
    }
}

impl<'a> SinglePass<'a> {
    /// A cluster closes `window` days after its latest document.
    pub fn new(dataset: &Dataset, times: &'a [Times], measure: &Measure, window: u32) -> Self {
        let order = date_order(times);
        let weigher = Weigher::fit(measure.weighting, dataset.term_count, dataset.counts.rows());
        let vectors = weigher.vectors(order.iter().map(|&document| dataset.terms(document)));
        Self { times, order, vectors, terms: dataset.term_count, window: window as i32 }
    }

    /// Each document joins the most similar open cluster that shares a term with it and passes the
    /// thresholds, ties to the earlier; or else begins a new one.
    pub fn cluster(&self, similarity: Similarity, measure: &Measure) -> Clustering {
        let documents = self.order.len();
        let mut clustering =
            Clustering { clusters: vec![0; documents], reasons: vec![Reason::First; documents] };
        let mut centroids =
            Centroids { postings: vec![Vec::new(); self.terms], clusters: Vec::new(), touched: Vec::new() };
        let (mut cluster_times, mut oldest_open): (Vec<Times>, usize) = (Vec::new(), 0);
        let day = |step: usize| self.times[self.order[step] as usize].day();
        for (step, (&document, vector)) in self.order.iter().zip(self.vectors.rows()).enumerate() {
            let is_stale =
                |old: usize| day(step).zip(day(old)).is_some_and(|(now, then)| now - then > self.window);
            while step - oldest_open > LONGEST_WAIT || is_stale(oldest_open) {
                oldest_open += 1;
            }
            centroids.multiply(vector, oldest_open as u32);

            let (times, mut best) = (&self.times[document as usize], None::<(u32, f32)>);
            for &number in &centroids.touched {
                let cluster = centroids.clusters[number as usize];
                let cosine = cluster.product / cluster.squared_length.sqrt();
                let wins = |score: f32| {
                    measure.suffices(similarity, cosine, score)
                        && best.is_none_or(|(rival, most)| score > most || score == most && number < rival)
                };
                if wins(measure.ceiling(similarity, cosine)) {
                    let score = measure.score(similarity, cosine, times, &cluster_times[number as usize]);
                    best = score.filter(|&score| wins(score)).map(|score| (number, score)).or(best);
                }
            }
            let number = best.map_or(cluster_times.len() as u32, |(number, _)| number);
            centroids.add(vector, number, step as u32);
            clustering.clusters[document as usize] = number;
            match best {
                Some((_, score)) => {
                    clustering.reasons[document as usize] = Reason::Similar(score);
                    cluster_times[number as usize].absorb(times);
                }
                None => cluster_times.push(times.clone()),
            }
        }
        clustering
    }
}
