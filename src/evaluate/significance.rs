use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The paper's 99% confidence.
const LEVEL: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Better,
    Worse,
    NotSignificant,
}

impl Verdict {
    /// The mark that the paper's tables use.
    pub fn symbol(self) -> char {
        match self {
            Self::Better => '▲',
            Self::Worse => '▼',
            Self::NotSignificant => '●',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    /// Relative to the baseline; `None` when that scores zero.
    pub percent: Option<f64>,
    /// Of a two-tailed paired t-test; `None` with a single pair.
    pub p_value: Option<f64>,
    pub verdict: Verdict,
}

impl Gain {
    /// From a method's score and its baseline's on each split.
    pub fn of(pairs: &[(f64, f64)]) -> Self {
        let count = pairs.len() as f64;
        let baseline = pairs.iter().map(|pair| pair.1).sum::<f64>() / count;
        let differences = pairs.iter().map(|(score, baseline)| score - baseline);
        let mean = differences.clone().sum::<f64>() / count;
        let variance = differences.map(|difference| (difference - mean) * (difference - mean)).sum::<f64>()
            / (count - 1.0);
        let p_value = StudentsT::new(0.0, 1.0, count - 1.0).ok().map(|distribution| {
            let p =
                if mean == 0.0 { 1.0 } else { 2.0 * distribution.sf(mean.abs() / (variance / count).sqrt()) };
            // statrs takes logarithms from the platform, whose last digits differ between targets.
            (p * 1e9).round() / 1e9
        });
        let verdict = match p_value {
            Some(p) if p < LEVEL && mean > 0.0 => Verdict::Better,
            Some(p) if p < LEVEL => Verdict::Worse,
            _ => Verdict::NotSignificant,
        };
        Self { percent: (baseline > 0.0).then(|| 100.0 * mean / baseline), p_value, verdict }
    }
}
