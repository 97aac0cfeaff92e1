//! The figures in `docs/performance.md` that need no window.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use hexreel::harness::{Battle, LongGame};

fn turn(bench: &mut Criterion) {
    let battle = Battle::new(60, 45, 200);
    battle.with_searches(|theirs, ours| {
        println!(
            "MP from corner to corner: {} by hexx, {} by us",
            theirs(),
            ours()
        );
        bench.bench_function("route/hexx", |timer| timer.iter(theirs));
        bench.bench_function("route/ours", |timer| timer.iter(ours));
    });
    println!(
        "{} units move, in {} events",
        battle.movers(),
        battle.resolve()
    );
    bench.bench_function("turn/200 units", |timer| timer.iter(|| battle.resolve()));
}

fn tenfold_turn(bench: &mut Criterion) {
    let battle = Battle::new(190, 142, 2000);
    println!(
        "{} units move, in {} events",
        battle.movers(),
        battle.resolve()
    );
    bench.bench_function("turn/2000 units", |timer| timer.iter(|| battle.resolve()));
}

fn planning(bench: &mut Criterion) {
    for (name, battle) in [
        ("plan/30 units a side", Battle::new(30, 20, 60)),
        ("plan/100 units a side", Battle::new(60, 45, 200)),
    ] {
        bench.bench_function(name, |timer| timer.iter(|| battle.plan()));
    }
}

fn overlord(bench: &mut Criterion) {
    let game = LongGame::new("overlord");
    let bytes = game.save();
    println!("The save is {} bytes", bytes.len());
    bench.bench_function("overlord/save", |timer| timer.iter(|| game.save()));
    bench.bench_function("overlord/load", |timer| {
        timer.iter(|| LongGame::load(&bytes))
    });
    bench.bench_function("overlord/seek", |timer| timer.iter(|| game.seek(0.9)));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(3));
    targets = turn, tenfold_turn, planning, overlord
}
criterion_main!(benches);
