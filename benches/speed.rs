//! The figures in `docs/performance.md` that need no window.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use hexreel::harness::{Battle, LongGame, ReactiveBattle};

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
    time_turn(bench, "turn/200 units", &battle);
    bench.bench_function("rehearsal/200 units", |timer| {
        timer.iter(|| battle.rehearse())
    });
}

fn tenfold_turn(bench: &mut Criterion) {
    let battle = Battle::new(190, 142, 2000);
    time_turn(bench, "turn/2000 units", &battle);
    bench.bench_function("rehearsal/2000 units", |timer| {
        timer.iter(|| battle.rehearse())
    });
    bench.bench_function("plan/1000 units a side", |timer| {
        timer.iter(|| battle.plan())
    });
}

fn time_turn(bench: &mut Criterion, name: &str, battle: &Battle) {
    let movers = battle.movers();
    let events = battle.resolve();
    println!("{movers} units move, in {events} events");
    bench.bench_function(name, |timer| timer.iter(|| battle.resolve()));
}

fn planning(bench: &mut Criterion) {
    let small = Battle::new(30, 20, 60);
    let large = Battle::new(60, 45, 200);
    bench.bench_function("plan/30 units a side", |timer| timer.iter(|| small.plan()));
    bench.bench_function("plan/100 units a side", |timer| timer.iter(|| large.plan()));
    bench.bench_function("hard plan/100 units a side", |timer| {
        timer.iter(|| large.hard_plan())
    });
}

fn reactive_goes(bench: &mut Criterion) {
    time_goes(bench, 60, 45, 200);
    time_goes(bench, 190, 142, 2000);
}

fn time_goes(bench: &mut Criterion, width: usize, height: usize, units: usize) {
    let battle = ReactiveBattle::new(width, height, units);
    let name = format!("{} goes/{units} units", ReactiveBattle::GOES);
    bench.bench_function(&name, |timer| timer.iter(|| battle.play_goes()));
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

fn short_runs() -> Criterion {
    Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(3))
}

criterion_group! {
    name = benches;
    config = short_runs();
    targets = turn, tenfold_turn, planning, reactive_goes, overlord
}
criterion_main!(benches);
