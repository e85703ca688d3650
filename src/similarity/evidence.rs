//! How likely is it that two documents report one event?

/// A logistic regression's weights and intercept. `benches/fit_events.py` fits them.
const WEIGHTS: [f32; Evidence::NAMES.len()] = [4.17, 9.42, -0.84, 0.88, 1.39, -3.35, 1.94, -0.77];
const INTERCEPT: f32 = -6.72;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence(pub [f32; Evidence::NAMES.len()]);

impl Evidence {
    pub const NAMES: [&str; 8] =
        ["names", "terms", "gap", "looks_back", "nothing_newer", "background", "standing", "brevity"];

    pub fn chance(&self) -> f32 {
        let odds = INTERCEPT + self.0.iter().zip(WEIGHTS).map(|(value, weight)| value * weight).sum::<f32>();
        1.0 / (1.0 + libm::expf(-odds))
    }
}
