//! Playing, simulating and taking advice.

use std::io::Write;

use serde_json::{Value, json};

use crate::{common::Sandbox, started};

#[test]
fn a_turn_is_ordered_resolved_shown_filmed_and_verified() {
    let sandbox = started();
    sandbox.output("order game.save --side blue blue.ron");
    assert_eq!(sandbox.shown("game.save", "awaiting"), json!(["red"]));
    let refusal = sandbox.refusal("order game.save --side blue idle.ron");
    assert!(refusal.contains("already committed"));
    sandbox.output("order game.save --side red idle.ron");

    let known = sandbox.json("show game.save --side blue --json");
    assert_eq!(known["turn"], 2);
    assert_eq!(known["units"].as_array().unwrap().len(), 9);
    assert_eq!(steps_in_film(&sandbox, "blue"), 5);
    assert_eq!(steps_in_film(&sandbox, "red"), 0);
    let film = sandbox.output("film game.save");
    assert!(film.contains("24th Cavalry moves to (8, 6) near Saint-Aubin"));
    assert!(sandbox.output("verify game.save").contains("1 turn"));
}

#[test]
fn a_battle_is_summed_up_turn_by_turn_and_as_a_time_lapse() {
    let sandbox = Sandbox::new();
    sandbox.output("sim crossroads --players rush,rush --seed 1 -o game.save");
    let summary = sandbox.json("film game.save --side blue --turn 1 --summary --json");
    let won = |side: &str| summary["hexes_won"][side].as_u64().unwrap();
    assert!(won("blue") + won("red") > 0, "{summary}");
    let text = sandbox.output("film game.save --side blue --all --summary");
    assert!(text.starts_with(&format!(
        "Turn 1: {}",
        summary["headline"].as_str().unwrap()
    )));
    assert!(text.contains("\nTurn 2: "));

    sandbox.output("film game.save --all --gif all.gif --pixels 200");
    let gif = sandbox.read("all.gif");
    let frames = gif::Decoder::new(&gif[..]).unwrap().into_iter().count();
    assert_eq!(
        frames,
        12 * text
            .lines()
            .filter(|line| line.starts_with("Turn "))
            .count()
    );
    assert!(
        started()
            .refusal("film game.save --all --gif all.gif")
            .contains("no turn")
    );
}

fn steps_in_film(sandbox: &Sandbox, side: &str) -> usize {
    let film = sandbox.output(&format!("film game.save --side {side} --json"));
    film.lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|report| report["kind"] == "moved")
        .count()
}

#[test]
fn every_listed_scenario_plays_to_its_end_the_same_way_from_one_seed() {
    let sandbox = Sandbox::new();
    for listed in sandbox.json("list --json").as_array().unwrap() {
        let id = listed["id"].as_str().unwrap();
        simulate_one_game(&sandbox, id, "a.save");
        simulate_one_game(&sandbox, id, "b.save");
        assert!(sandbox.read("a.save") == sandbox.read("b.save"), "{id}");
        assert_eq!(sandbox.shown("a.save", "over"), true);
        sandbox.output("verify a.save");
    }
}

fn simulate_one_game(sandbox: &Sandbox, id: &str, save: &str) {
    let words = format!("sim {id} --players rush,random --games 1 --seed 5 --json -o {save}");
    let summary = sandbox.json(&words);
    let wins_by_side = summary["wins"].as_object().unwrap();
    let wins: u64 = wins_by_side.values().filter_map(Value::as_u64).sum();
    let draws = summary["draws"].as_u64().unwrap();
    assert_eq!(wins + draws, 1);
}

#[test]
fn a_generated_scenario_plays_is_painted_and_is_not_lost_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.output("generate --size 10x8 --units 6 --seed 1 -o mine.ron");
    sandbox.output("sim mine.ron --players easy,rush -o game.save");
    sandbox.output("film game.save --turn 1 --gif turn.gif --pixels 200");
    sandbox.output("map mine.ron -o map.png --pixels 200");
    assert!(sandbox.read("turn.gif").starts_with(b"GIF89a"));
    assert!(sandbox.read("map.png").starts_with(b"\x89PNG"));

    let first = sandbox.read("mine.ron");
    sandbox.output("generate --size 10x8 --units 6 --seed 2 -o mine.ron");
    assert!(sandbox.read("mine.ron") != first);
    assert!(sandbox.read("mine.ron.1.bak") == first);
}

#[test]
fn advice_changes_nothing_and_can_be_piped_into_order() {
    for id in ["bridgehead", "mill-creek"] {
        let sandbox = Sandbox::new();
        sandbox.output(&format!("new {id} --seed 1 -o game.save"));
        let before = sandbox.read("game.save");
        let awaiting = sandbox.shown("game.save", "awaiting");
        let side = awaiting[0].as_str().unwrap();
        let advice = sandbox.output(&format!("advise game.save --side {side} --level easy"));
        assert!(advice.contains("Move("), "{advice}");
        assert!(sandbox.read("game.save") == before, "{advice}");

        pipe_into(
            &sandbox,
            &format!("order game.save --side {side} -"),
            &advice,
        );
        assert!(sandbox.read("game.save") != before);
        let refusal = sandbox.refusal(&format!("advise game.save --side {side}"));
        assert!(refusal.starts_with("error"));
    }
}

/// Runs a command that must succeed, with a text as its standard input.
fn pipe_into(sandbox: &Sandbox, words: &str, input: &str) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(input.as_bytes()).unwrap();
    drop(writer);
    let done = sandbox.command(words).stdin(reader).output().unwrap();
    assert!(done.status.success(), "{words}");
}
