//! The most heap that one WEGO turn takes, for `docs/performance.md`. Apart from `speed`, which counting would slow.

use hexreel::harness::Battle;

fn main() {
    for (width, height, units) in [(60, 45, 200), (190, 142, 2000)] {
        let battle = Battle::new(width, height, units);
        let heap = allocation_counter::measure(|| _ = battle.resolve());
        println!(
            "turn/{units} units: {:.1} MB at most",
            heap.bytes_max as f64 / 1e6
        );
    }
}
