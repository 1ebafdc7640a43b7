//! Picks places in a list so that none comes twice. Each pick is given as its rank among the places
//! that are left. So any ranks are valid, which lets them lean and shrink: 0, 0, 0 picks the first
//! three places.

#[derive(Clone, Copy)]
pub struct Pick {
    /// Which of the ranks it came from.
    pub turn: usize,
    pub place: usize,
}

/// In order of their places.
pub fn picks(ranks: &[usize]) -> Vec<Pick> {
    if ranks.len() <= 1 {
        return ranks.iter().map(|&place| Pick { turn: 0, place }).collect();
    }
    let (earlier_ranks, later_ranks) = ranks.split_at(ranks.len() / 2);
    let earlier = picks(earlier_ranks);
    let mut merged = Vec::with_capacity(ranks.len());
    // A later pick moves up by one for each earlier pick that it passes.
    let mut passed: usize = 0;
    for Pick { turn, place } in picks(later_ranks) {
        while passed < earlier.len() && earlier[passed].place <= place + passed {
            merged.push(earlier[passed]);
            passed += 1;
        }
        merged.push(Pick { turn: earlier.len() + turn, place: place + passed });
    }
    merged.extend(&earlier[passed..]);
    merged
}
