//! How alike the classes are in each era, and how like its own past each is.

use serde::{Deserialize, Serialize};

use super::Eras;
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::text::{Weigher, Weighting};

/// With fewer texts than this in an era, a class is not compared there.
pub const FEWEST_TEXTS: usize = 10;

/// A cosine for each era, where both sides have enough texts.
pub type Cosines = Vec<Option<f32>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    /// Those whose likeness changed most come first.
    pub pairs: Vec<(ClassId, ClassId, Cosines)>,
    /// Each class against itself in the first era in which it has enough texts. Those that end
    /// furthest from it come first.
    pub to_own_past: Vec<(ClassId, Cosines)>,
}

/// The mean vector of a class in an era, divided by the length that it would have with endless texts.
///
/// A mean of few texts is lengthened by their noise, which would make a small class seem to drift.
/// For n unit vectors, (‖Σ d‖² − n) / n(n − 1) estimates the squared length without that bias.
struct Centroid(Vec<(u32, f32)>);

impl Centroid {
    fn new(dataset: &Dataset, weigher: &Weigher, texts: &[DocumentId], scratch: &mut [f32]) -> Option<Self> {
        let vectors = weigher.vectors(texts.iter().map(|&document| dataset.terms(document)));
        let mut terms = Vec::new();
        for (term, value) in vectors.rows().flat_map(|vector| vector.iter()) {
            terms.extend((scratch[term] == 0.0).then_some(term));
            scratch[term] += value;
        }
        let sum: Vec<(u32, f32)> =
            terms.into_iter().map(|term| (term as u32, std::mem::take(&mut scratch[term]))).collect();
        let count = vectors.rows().filter(|vector| !vector.is_empty()).count();
        let n = count as f64;
        let shared = sum.iter().map(|&(_, value)| f64::from(value * value)).sum::<f64>() - n;
        // Texts that share next to nothing have no direction in common.
        (count >= FEWEST_TEXTS && shared > 0.01 * n).then(|| {
            let length = (shared * n / (n - 1.0)).sqrt() as f32;
            Self(sum.into_iter().map(|(term, value)| (term, value / length)).collect())
        })
    }

    fn cosine(&self, other: &Self, scratch: &mut [f32]) -> f32 {
        self.0.iter().for_each(|&(term, value)| scratch[term as usize] = value);
        let product: f32 = other.0.iter().map(|&(term, value)| scratch[term as usize] * value).sum();
        self.0.iter().for_each(|&(term, _)| scratch[term as usize] = 0.0);
        product.min(1.0)
    }
}

impl Likeness {
    pub(super) fn new(dataset: &Dataset, eras: &Eras, classes: &[ClassId], weighting: Weighting) -> Self {
        let texts: Vec<Vec<DocumentId>> =
            (0..eras.count()).map(|era| eras.texts(dataset, era..era + 1)).collect();
        let all = texts.concat();
        let weigher =
            Weigher::fit(weighting, dataset.term_count, all.iter().map(|&document| dataset.terms(document)));
        let mut scratch = vec![0.0; dataset.term_count];
        let centroids = classes.iter().map(|&class| {
            let by_era = texts.iter().map(|texts| {
                let members = texts.iter().copied().filter(|&document| dataset.gold(document) == class);
                Centroid::new(dataset, &weigher, &members.collect::<Vec<_>>(), &mut scratch)
            });
            (class, by_era.collect())
        });
        let centroids: Vec<(ClassId, Vec<Option<Centroid>>)> = centroids.collect();

        let mut cosine = |one: &Option<Centroid>, other: &Option<Centroid>| {
            Some(one.as_ref()?.cosine(other.as_ref()?, &mut scratch))
        };
        let mut likeness = Self { pairs: Vec::new(), to_own_past: Vec::new() };
        for (place, (class, own)) in centroids.iter().enumerate() {
            for (other, theirs) in &centroids[place + 1..] {
                let cosines = own.iter().zip(theirs).map(|(own, theirs)| cosine(own, theirs));
                likeness.pairs.push((*class, *other, cosines.collect()));
            }
            if let Some(first) = own.iter().find(|centroid| centroid.is_some()) {
                likeness.to_own_past.push((*class, own.iter().map(|later| cosine(first, later)).collect()));
            }
        }
        likeness.pairs.retain(|pair| pair.2.iter().any(Option::is_some));
        likeness.pairs.sort_by(|one, other| trend(&other.2).abs().total_cmp(&trend(&one.2).abs()));
        likeness.to_own_past.retain(|class| class.1.iter().flatten().count() > 1);
        let latest = |cosines: &Cosines| cosines.iter().flatten().copied().next_back().unwrap_or(1.0);
        likeness.to_own_past.sort_by(|one, other| latest(&one.1).total_cmp(&latest(&other.1)));
        likeness
    }
}

/// The mean of the later half of the cosines, less that of the earlier half.
pub fn trend(cosines: &Cosines) -> f32 {
    let known: Vec<f32> = cosines.iter().flatten().copied().collect();
    let half = known.len() / 2;
    (known[known.len() - half..].iter().sum::<f32>() - known[..half].iter().sum::<f32>()) / half.max(1) as f32
}
