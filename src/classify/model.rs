use serde::{Deserialize, Serialize};

use super::on_terms::{Visit, score_on_terms};
use super::rich_svm::RichSvm;
use super::{Adjustment, Candidate, ModelOptions, Prediction, Pruning, Ranking, Training};
use crate::collection::{Dataset, DocumentId};
use crate::error::Result;

/// Candidates of one family, fitted. It holds a rich SVM's weights. The classifiers on terms are
/// quick to fit and are little but their training documents, so they are fitted when they are used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub candidates: Vec<Candidate>,
    pub options: ModelOptions,
    pub ranking: Ranking,
    pub(super) rich: Option<RichSvm>,
}

impl Model {
    pub fn fit(
        dataset: &Dataset,
        train: &[DocumentId],
        candidates: &[Candidate],
        options: ModelOptions,
    ) -> Self {
        let mut costs: Vec<f64> = candidates.iter().map(|candidate| candidate.cost).collect();
        costs.sort_by(f64::total_cmp);
        costs.dedup();
        let method = candidates.first().map(|candidate| candidate.method).filter(|method| method.is_rich());
        Self {
            candidates: candidates.to_vec(),
            options,
            ranking: Ranking::new(dataset.class_sizes(train.iter().copied())),
            rich: method.map(|method| {
                RichSvm::fit(dataset, train, method.adjustment() != Adjustment::None, &costs, options)
            }),
        }
    }

    /// Whether [`score`](Self::score) looks at the training documents.
    pub fn needs_training_documents(&self) -> bool {
        self.candidates.iter().any(|candidate| candidate.on_terms().is_some())
    }

    pub fn pruning(&self) -> Pruning {
        self.rich.as_ref().map(|rich| rich.space.pruning).unwrap_or_default()
    }

    /// Scores each of the `test` documents with each candidate, in no given order. The scores are
    /// all zero where the model knows nothing of a document's words.
    pub fn score(
        &self,
        dataset: &Dataset,
        train: &[DocumentId],
        test: &[DocumentId],
        visit: Visit,
    ) -> Result<()> {
        let Some(rich) = &self.rich else {
            return self.score_on_terms(dataset, train, test, &self.candidates, visit);
        };
        let mut scores = vec![0.0; self.ranking.classes()];
        let mut with_votes = |place: usize, _, votes: &[f32]| {
            let tokens = dataset.tokens(test[place]);
            let (vector, is_known) =
                (rich.space.vector(&tokens, dataset.date(test[place])), rich.space.knows_a_word(&tokens));
            for (number, candidate) in self.candidates.iter().enumerate() {
                scores.fill(0.0);
                scores.iter_mut().zip(votes).for_each(|(score, share)| *score = candidate.votes * share);
                if is_known {
                    rich.add_scores(&vector, candidate.cost, &mut scores);
                }
                visit(place, number, &scores);
            }
        };
        // The candidates of a rich family that take votes all take the same ones.
        match self.candidates.iter().find_map(|candidate| candidate.on_terms()) {
            Some((voter, _)) => self.score_on_terms(dataset, train, test, &[voter], &mut with_votes)?,
            None => (0..test.len()).for_each(|place| with_votes(place, 0, &[])),
        }
        Ok(())
    }

    fn score_on_terms(
        &self,
        dataset: &Dataset,
        train: &[DocumentId],
        test: &[DocumentId],
        candidates: &[Candidate],
        visit: Visit,
    ) -> Result<()> {
        let queries: Vec<_> =
            test.iter().map(|&document| (dataset.terms(document), dataset.date(document))).collect();
        score_on_terms(&Training::new(dataset, train, self.options, candidates)?, candidates, &queries, visit)
    }

    /// Each candidate's predictions for `test`.
    pub fn predict(
        &self,
        dataset: &Dataset,
        train: &[DocumentId],
        test: &[DocumentId],
    ) -> Result<Vec<Vec<Prediction>>> {
        let blind = self.ranking.decide(&vec![0.0; self.ranking.classes()]);
        let mut predictions = vec![vec![blind; test.len()]; self.candidates.len()];
        self.score(dataset, train, test, &mut |place, candidate, scores| {
            predictions[candidate][place] = self.ranking.decide(scores);
        })?;
        Ok(predictions)
    }
}

/// Fits candidates of one family on `train`, and gives each one's predictions for `test`.
pub fn predict(
    dataset: &Dataset,
    train: &[DocumentId],
    test: &[DocumentId],
    candidates: &[Candidate],
    options: ModelOptions,
) -> Result<Vec<Vec<Prediction>>> {
    Model::fit(dataset, train, candidates, options).predict(dataset, train, test)
}
