//! Saves that are old, newer, broken or edited.

mod frozen;
mod schema;

use std::sync::Arc;

use rand::SeedableRng;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Body, Header};
use crate::{
    ai::Player,
    game::{Fault, Game, TurnError, TurnRecord},
    harness,
    model::{Hex, Intensity, Order, Plan, Side},
    rng::Rng,
    tests::{history, under_way, with_a_number_changed},
};

/// A game's second line with its turns unpacked, which is how format 1 has them.
fn unpacked(game: &Game) -> Value {
    let body: Body<Arc<TurnRecord>> = game.body(history(game));
    serde_json::to_value(body).unwrap()
}

/// A game's save with its second line changed, and a header that vouches for that.
fn signed_again(game: &Game, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let text = String::from_utf8(game.to_bytes().unwrap()).unwrap();
    let mut body: Value = serde_json::from_str(text.split_once('\n').unwrap().1).unwrap();
    edit(&mut body);
    let body = body.to_string();
    let header = Header::of(game, body.len() as u64, crc32fast::hash(body.as_bytes()));
    format!("{}\n{body}", json!(header)).into_bytes()
}

fn fault(bytes: &[u8]) -> String {
    Game::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn the_first_line_is_the_documented_header() {
    let text =
        String::from_utf8(under_way("crossroads", Player::Rush, 2).to_bytes().unwrap()).unwrap();
    let [header, body] = text.lines().collect::<Vec<_>>()[..] else {
        panic!("a save has two lines")
    };
    let wanted = json!({
        "hexreel_save": 2, "scenario": "Crossroads", "turn": 2, "turns": 7, "over": false,
        "bytes": body.len(), "crc32": crc32fast::hash(body.as_bytes()), "edition": "1.1",
        "sides": [{"name": "Combat Command B", "computer": null}, {"name": "Kampfgruppe Ost", "computer": null}],
    });
    assert_eq!(header, wanted.to_string());
}

#[test]
fn a_save_that_a_text_editor_or_a_shell_has_written_again_loads() {
    let text =
        String::from_utf8(under_way("crossroads", Player::Rush, 2).to_bytes().unwrap()).unwrap();
    let retyped = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    for bytes in [
        retyped.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        retyped.into_bytes(),
    ] {
        assert!(Game::from_bytes(&bytes).unwrap().to_bytes().unwrap() == text.as_bytes());
    }
}

#[test]
fn a_false_header_or_junk_after_the_game_is_damage() {
    let text =
        String::from_utf8(under_way("crossroads", Player::Rush, 2).to_bytes().unwrap()).unwrap();
    for edited in [
        text.replacen(r#""turn":2"#, r#""turn":3"#, 1),
        format!("{text}x"),
        text.replacen(',', ";", 1),
    ] {
        assert!(matches!(
            Game::from_bytes(edited.as_bytes()),
            Err(Fault::Damaged)
        ));
    }
    for length in [5, 60, text.len() - 1] {
        assert!(
            matches!(
                Game::from_bytes(&text.as_bytes()[..length]),
                Err(Fault::Cut)
            ),
            "{length}"
        );
    }
}

#[test]
fn a_sound_save_that_cannot_be_read_is_incompatible_and_says_why() {
    let game = under_way("mill-creek", Player::Rush, 3);
    let edits = [
        ("/stage/edition", json!("9"), "unknown variant `9`"),
        (
            "/state/rosters/0/0/profile/kind",
            json!("Zeppelin"),
            "Zeppelin",
        ),
        ("/stage/fog", json!(true), "the map or a table"),
        ("/history", json!([]), "the number of turns"),
    ];
    for (field, value, cause) in edits {
        let fault = fault(&signed_again(&game, |body| {
            *body.pointer_mut(field).unwrap() = value
        }));
        assert!(
            fault.contains("incompatible") && fault.contains(cause) && !fault.contains("damaged"),
            "{fault}"
        );
    }
}

#[test]
fn a_past_turn_is_unpacked_only_when_it_is_asked_for() {
    let played = under_way("crossroads", Player::Rush, 6);
    let mut game = Game::from_bytes(&signed_again(&played, |body| {
        body["history"][0] = json!("spoilt")
    }))
    .unwrap();
    assert_eq!(
        game.film(Some(Side::First), 3),
        played.film(Some(Side::First), 3)
    );
    assert_eq!(game.film(None, 3), played.film(None, 3));
    assert_eq!(
        game.branch(3).unwrap().position(),
        played.branch(3).unwrap().position()
    );
    harness::play(&mut game, Player::Rush, 2);
    assert_eq!(
        Game::from_bytes(&game.to_bytes().unwrap())
            .unwrap()
            .latest_turn(),
        4
    );
    assert!(matches!(
        game.film(None, 1),
        Err(TurnError::Incompatible { turn: 1, .. })
    ));
    assert!(game.verify().is_err());
}

#[test]
fn a_row_or_number_that_a_save_lacks_takes_its_standard_value() {
    let cases = [
        ("crossroads", "/stage/tables", "landing"),
        ("crossroads", "/stage/tables/kinds", "Armour"),
        ("crossroads", "/stage/tables/combat", "dug_in"),
        (
            "mill-creek",
            "/stage/rules/Reactive/tables/terrain",
            "Rough",
        ),
    ];
    for (id, table, row) in cases {
        let game = under_way(id, Player::Rush, 4);
        let bytes = signed_again(&game, |body| {
            body.pointer_mut(table)
                .unwrap()
                .as_object_mut()
                .unwrap()
                .remove(row)
                .unwrap();
        });
        assert_eq!(
            Game::from_bytes(&bytes).unwrap().setup(),
            game.setup(),
            "{row}"
        );
    }
}

#[test]
fn a_committed_plan_that_the_rules_now_refuse_is_kept_and_awaited_again() {
    let mut game = under_way("crossroads", Player::Idle, 0);
    let [one, other] = ["31", "48"].map(|key| game.view(Side::First).unit_by_key(key).unwrap().id);
    let far = Order::Attack {
        target: Hex::new(0, 0),
        intensity: Intensity::Assault,
        advance: false,
    };
    let mut plan = Plan {
        orders: [(one, far), (other, Order::DigIn)].into(),
        ..Plan::default()
    };
    game.slots[Side::First].plan = plan.clone();
    game.slots[Side::First].committed = true;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, game.to_bytes().unwrap()).unwrap();

    let loaded = Game::load(file.path()).unwrap();
    assert_eq!(loaded.reopened, [Side::First]);
    assert_eq!(loaded.game.awaiting(), Side::BOTH);
    assert_eq!(loaded.game.slot(Side::First).plan, plan);
    assert_eq!(
        game.view(Side::First).drop_refused_orders(&mut plan)[0].unit,
        one
    );
    assert_eq!(plan.orders, [(other, Order::DigIn)].into());
}

#[test]
fn a_save_that_was_edited_and_signed_again_is_refused_or_plays() {
    for game in [
        under_way("crossroads", Player::Random, 3),
        under_way("mill-creek", Player::Rush, 25),
    ] {
        let body = unpacked(&game).to_string();
        let edited = |seed| with_a_number_changed(&body, &mut Rng::seed_from_u64(seed));
        let loaded = (0..300)
            .into_par_iter()
            .filter(|&seed| harness::fuzz_save(edited(seed).as_bytes()))
            .count();
        assert!((1..300).contains(&loaded), "{loaded} of 300 were taken");
    }
}
