//! Equations 4, 5 and 7 of Llidó et al.

use super::{Days, Entities};

/// Equation 7, the Minkowski distance. Between two single days it is the days between them.
pub fn minkowski(one: Days, other: Days, rho: f32) -> f32 {
    let (union, intersection) = (one.hull(other).length(), one.overlap(other).max(0));
    (union - intersection) as f32 + rho * (2 * intersection - one.length() - other.length()) as f32
}

/// Equation 5, g. As printed it passes 1 for distances under a day, so 0.8 is its ceiling.
pub fn closeness(distance: f32) -> f32 {
    if distance <= 0.0 { 1.0 } else { distance.sqrt().recip().min(0.8) }
}

/// Equation 4, kept to 1. It is 0 where either document has no dates.
pub fn time_cosine(one: &Entities, other: &Entities, rho: f32) -> f32 {
    let (one, other) = (one.as_slice(), other.as_slice());
    if one.is_empty() || other.is_empty() {
        return 0.0;
    }
    let towards = |from: &[(Days, u32)], to: &[(Days, u32)]| -> f32 {
        let product = |&(entity, frequency): &(Days, u32)| {
            let distances = to.iter().map(|&(near, frequency)| (minkowski(entity, near, rho), frequency));
            let nearest = distances.reduce(|best, next| if next.0 < best.0 { next } else { best });
            nearest.map_or(0.0, |(distance, its)| frequency as f32 * its as f32 * closeness(distance))
        };
        from.iter().map(product).sum()
    };
    let norm = |vector: &[(Days, u32)]| {
        vector.iter().map(|&(_, frequency)| frequency as f32 * frequency as f32).sum::<f32>().sqrt()
    };
    let divisor = (2 + one.len().abs_diff(other.len())) as f32 * norm(one) * norm(other);
    ((towards(one, other) + towards(other, one)) / divisor).min(1.0)
}
