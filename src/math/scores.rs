//! Turning scores into probabilities and choices.

/// The index of the first largest value, or 0 if there is none.
pub fn argmax(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, i| if values[i] > values[best] { i } else { best })
}

pub fn log_softmax(scores: &[f32]) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let log_sum = scores.iter().map(|score| (score - top).exp()).sum::<f32>().ln();
    scores.iter().map(|score| score - top - log_sum).collect()
}

pub fn softmax(scores: &[f32]) -> Vec<f32> {
    log_softmax(scores).into_iter().map(f32::exp).collect()
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn softmax_survives_large_scores() {
        let probabilities = softmax(&[1000.0, 1000.0 + 3f32.ln(), -1000.0]);
        for (found, expected) in probabilities.iter().zip([0.25, 0.75, 0.0]) {
            assert!((found - expected).abs() < 1e-4);
        }
        assert_eq!(argmax(&probabilities), 1);
    }
}
