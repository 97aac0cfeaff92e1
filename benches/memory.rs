//! The most heap that one WEGO turn takes, for `docs/performance.md`. It is apart from `speed`,
//! which counting allocations would slow.

use hexreel::harness::Battle;

fn main() {
    print_peak_heap(60, 45, 200);
    print_peak_heap(190, 142, 2000);
}

fn print_peak_heap(width: usize, height: usize, units: usize) {
    let battle = Battle::new(width, height, units);
    let heap = allocation_counter::measure(|| {
        battle.resolve();
    });
    let megabytes = heap.bytes_max as f64 / 1e6;
    println!("turn/{units} units: {megabytes:.1} MB at most");
}
