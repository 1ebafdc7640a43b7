//! The numbers at which programs slip: 0, the ends of a range, powers of two and of ten, and
//! squares, each with its two neighbours.

/// It may lie outside the range. Half of the time it is beside the one landmark that `shared_seed`
/// picks, so that two huge numbers can nearly tie.
pub fn landmark(dice: &mut fastrand::Rng, shared_seed: u64, low: i128, high: i128) -> i128 {
    let nudge = dice.i128(-1..=1);
    let seed = if dice.bool() { shared_seed } else { dice.u64(..) };
    let dice = &mut fastrand::Rng::with_seed(seed);

    // A number of any length, though mostly a long one, is rounded down to a landmark.
    let even = dice.i128(low..=high);
    let bits = even.saturating_abs().max(1).ilog2();
    let near = even.saturating_abs().max(1) >> dice.u32(..=bits).min(dice.u32(..=bits));
    let landmark = match dice.u8(..9) {
        0 => low,
        1 => high,
        2 => 0,
        3 | 4 => even.signum() << near.ilog2(),
        5 | 6 => even.signum() * 10_i128.pow(near.ilog10()),
        7 => even.signum() * near.isqrt().pow(2),
        // A square root through a float slips only on the longest.
        _ => even.signum() * even.saturating_abs().isqrt().pow(2),
    };
    landmark.saturating_add(nudge)
}
