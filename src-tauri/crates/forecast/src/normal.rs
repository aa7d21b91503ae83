//! The standard normal distribution.

use std::f64::consts::{SQRT_2, TAU};

pub(crate) fn chance_above(z: f64) -> f64 {
    0.5 * libm::erfc(z / SQRT_2)
}

pub(crate) fn quantile(chance: f64) -> f64 {
    let tail = chance.min(1.0 - chance).max(1e-12);
    // The logarithm of the tail is concave, so Newton's method on it closes in from above without overshooting.
    let mut z = (-2.0 * tail.ln()).sqrt();
    for _ in 0..8 {
        let above = chance_above(z);
        z += (above / tail).ln() * above * TAU.sqrt() * (0.5 * z * z).exp();
    }
    if chance < 0.5 { -z } else { z }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        for (chance, z) in [(0.5, 0.0), (0.9, 1.281_551_566), (0.025, -1.959_963_985), (0.999_999, 4.753_424_309)] {
            assert!((quantile(chance) - z).abs() < 1e-8, "{chance}");
        }
    }
}
