use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The layer's weights, as codes with a row for each input; its outputs; and rows of input.
fn layer_and_input() -> impl Strategy<Value = (Vec<i8>, usize, Vec<f32>)> {
    // Multiples of 4 inputs and of 64 outputs suit the VNNI kernel, and 13 rows are two of its tiles and a short one.
    (prop_oneof![Just(4_usize), Just(36), Just(7)], prop_oneof![Just(64_usize), Just(128), Just(5)], 1..=13_usize)
        .prop_flat_map(|(inputs, outputs, rows)| {
            // Without VNNI, rten's kernels saturate on larger codes. The model's quantiser keeps to this range.
            (vec(-64..=64_i8, inputs * outputs), Just(outputs), vec(-8.0..20.0_f32, rows * inputs))
        })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_kernel_gives_the_same_numbers_within_a_rounding_of_the_exact_product((codes, outputs, input) in layer_and_input()) {
        let scales = Vec::from_iter((1..=outputs).map(|output| 0.001 * output as f32));
        let bias = Vec::from_iter((0..outputs).map(|output| output as f32 - 3.0));
        let portable = Linear::Int8(portable::Matrix::pack(&codes, outputs), Scaling::new(&codes, scales.clone(), bias.clone()));
        // What a buffer held before must not show.
        let (mut by_portable, mut by_fastest) = (vec![f32::NAN; 3], vec![f32::NAN; 2000]);
        portable.apply(&input, &mut by_portable).unwrap();
        Linear::int8(&codes, scales.clone(), bias.clone()).apply(&input, &mut by_fastest).unwrap();
        prop_assert_eq!(&by_fastest, &by_portable);

        let half_a_step = 28.0 / 255.0 / 2.0;
        let inputs = codes.len() / outputs;
        prop_assert_eq!(by_fastest.len(), input.len() / inputs * outputs);
        for (row, found) in input.chunks(inputs).zip(by_fastest.chunks(outputs)) {
            for output in 0..outputs {
                let (mut exact, mut allowed) = (bias[output], 1e-3);
                for (number, weights) in row.iter().zip(codes.chunks(outputs)) {
                    let weight = f32::from(weights[output]) * scales[output];
                    exact += number * weight;
                    allowed += half_a_step * weight.abs();
                }
                prop_assert!((found[output] - exact).abs() <= allowed, "{} for {exact}", found[output]);
            }
        }
    }
}
