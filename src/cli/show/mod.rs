//! `hexreel show`: the position, in truth or as one side knows it.

mod reactive;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::json::{contact_json, feature_json, merged};
use crate::{
    english,
    film::narrate,
    game::Game,
    knowledge::Knowledge,
    model::{Features, Hex, Scoreboard, Setup, Side, Unit, Whereabouts},
};

/// What may be shown.
struct Visible<'a> {
    units: Vec<&'a Unit>,
    features: &'a Features,
    scoreboard: &'a Scoreboard,
    knowledge: Option<&'a Knowledge>,
    sides: Vec<Side>,
}

fn visible(game: &Game, side: Option<Side>) -> Visible<'_> {
    let situation = game.position().situation();
    let knowledge = side.map(|side| &situation.intel[side].knowledge);
    let sides = side.map_or(Side::BOTH.to_vec(), |side| vec![side]);
    let is_listed =
        |unit: &&Unit| sides.contains(&unit.side()) && unit.whereabouts != Whereabouts::Folded;
    Visible {
        units: game.position().units().filter(is_listed).collect(),
        features: knowledge.map_or(&situation.features, |known| &known.features),
        scoreboard: knowledge.map_or(&situation.scoreboard, |known| &known.scoreboard),
        knowledge,
        sides,
    }
}

/// One sentence on what the game is waiting for.
pub fn status(game: &Game) -> String {
    let (setup, situation) = (game.setup(), game.position().situation());
    let awaited = english::list(
        game.awaiting()
            .into_iter()
            .map(|side| setup.sides[side].key.clone())
            .collect(),
    );
    match &situation.verdict {
        Some(verdict) => format!("{}.", verdict.headline(setup)),
        None => {
            let wanted = game
                .position()
                .reactive_board()
                .and_then(|board| reactive::wanted(&board))
                .unwrap_or_default();
            format!(
                "Turn {} of {}: waiting for {awaited}.{wanted}",
                situation.turn, setup.calendar.turns
            )
        }
    }
}

pub fn json(game: &Game, side: Option<Side>) -> Value {
    let (setup, situation, visible) = (
        game.setup(),
        game.position().situation(),
        visible(game, side),
    );
    let key = |side: Side| setup.sides[side].key.as_str();
    let board = game.position().reactive_board();
    let asked = board.as_ref().map_or("plan", |board| {
        if board.question().is_some() {
            "choice"
        } else {
            "go"
        }
    });
    let winner = situation
        .verdict
        .as_ref()
        .and_then(|verdict| verdict.winner);
    let (assets, units): (Vec<&Unit>, _) = visible
        .units
        .iter()
        .partition(|unit| unit.kind().is_asset());
    let units = units.iter().map(|unit| {
        let route = unit.route().map_or(&[][..], |route| &route.path);
        let own = board.as_ref().map_or(json!({"stance": unit.stance, "route": route}), |board| reactive::unit(board, unit));
        let shared = json!({"id": unit.profile.key, "side": key(unit.side()), "at": unit.at(), "strength": unit.strength,
            "readiness": unit.readiness, "supply": unit.supply.name(), "dug_in": unit.dug_in,
            "name": unit.name(), "kind": unit.kind()});
        merged(shared, own)
    });
    let assets = assets.iter().map(|unit| {
        json!({"id": unit.profile.key, "side": key(unit.side()), "name": unit.name(), "kind": unit.kind(), "strength": unit.strength})
    });
    let objectives = setup.objectives.iter().zip(&visible.scoreboard.holders);
    let stocks = visible.sides.iter().map(|&side| {
        let stores = &situation.stores[side];
        (
            key(side),
            json!({"fuel": stores.fuel.left, "ammunition": stores.ammunition.left}),
        )
    });
    let shown = json!({
        "turn": situation.turn,
        "over": game.is_over(),
        "winner": winner.map(|(side, _)| key(side)),
        "grade": winner.map(|(_, grade)| grade.name()),
        "awaiting": game.awaiting().into_iter().map(key).collect::<Value>(),
        "asked": (!game.is_over()).then_some(asked),
        "slices": setup.calendar.slices,
        "units": units.collect::<Value>(),
        "assets": assets.collect::<Value>(),
        "contacts": visible.knowledge.map(|known| contacts_json(known, setup)).unwrap_or_default(),
        "features": visible.features.iter().map(|&feature| feature_json(feature, "kind", setup)).collect::<Value>(),
        "objectives": objectives.map(|(it, holder)| json!({"at": it.at, "points": it.points, "held_by": holder.map(key)})).collect::<Value>(),
        "score": Side::BOTH.into_iter().map(|side| (key(side), visible.scoreboard.score(setup, side).as_f64())).collect::<Value>(),
        "stocks": stocks.collect::<Value>(),
    });
    merged(
        shown,
        board
            .as_ref()
            .map(|board| reactive::json(board, &visible.sides))
            .unwrap_or_default(),
    )
}

fn contacts_json(knowledge: &Knowledge, setup: &Setup) -> Vec<Value> {
    let mut live: BTreeMap<Hex, Vec<Value>> = BTreeMap::new();
    for (_, contact) in knowledge.live_contacts() {
        live.entry(contact.at)
            .or_default()
            .extend(contact.identity.map(|_| contact_json(contact)));
    }
    let ghosts = knowledge.contacts.values().filter_map(|contact| {
        let (turn, slice) = contact.lost?;
        let units: Value = contact.identity.map(|_| contact_json(contact)).into_iter().collect();
        Some(json!({"at": contact.at, "units": units, "ghost": true, "last_seen": setup.calendar.timestamp(turn, slice)}))
    });
    live.into_iter()
        .map(|(at, units)| json!({"at": at, "units": units}))
        .chain(ghosts)
        .collect()
}

pub fn text(game: &Game, side: Option<Side>) -> String {
    let (setup, visible, turn) = (
        game.setup(),
        visible(game, side),
        game.position().situation().turn,
    );
    let mut lines = vec![
        format!(
            "{}, {}, {}",
            setup.name,
            setup.calendar.span(turn),
            setup.calendar.weather(turn).to_lowercase()
        ),
        status(game),
    ];
    let is_open = setup.rules.has_open_information();
    for side in Side::BOTH
        .into_iter()
        .filter(|side| is_open || visible.sides.contains(side))
    {
        lines.push(format!(
            "\n{} ({}), {} points",
            setup.sides[side].name,
            setup.sides[side].key,
            visible.scoreboard.score(setup, side)
        ));
        lines.extend(
            game.position().state.rosters[side]
                .iter()
                .filter(|unit| unit.whereabouts != Whereabouts::Folded)
                .map(|unit| unit_text(unit, setup)),
        );
    }
    let mut section = |title: &str, rows: Vec<String>| {
        lines.extend((!rows.is_empty()).then(|| format!("\n{title}")));
        lines.extend(rows.into_iter().map(|row| format!("  {row}")));
    };
    let contacts = visible
        .knowledge
        .into_iter()
        .flat_map(|known| known.contacts.values())
        .map(|contact| {
            let seen = contact.lost.map(|(turn, slice)| {
                format!(
                    ", last seen {}",
                    setup.calendar.day_and_clock(turn, slice.into())
                )
            });
            format!(
                "{} at {}{}",
                contact.name(),
                setup.map.name_of(contact.at),
                seen.unwrap_or_default()
            )
        });
    section("Contacts", contacts.collect());
    let objectives = setup
        .objectives
        .iter()
        .zip(&visible.scoreboard.holders)
        .map(|(objective, holder)| {
            let holder = holder.map_or("nobody", |side| &setup.sides[side].name);
            format!(
                "{}: {} points, held by {holder}",
                setup.map.name_of(objective.at),
                objective.points
            )
        });
    section("Objectives", objectives.collect());
    let features = visible
        .features
        .iter()
        .map(|feature| match feature.hexes() {
            [one, other] if one == other => format!("{} at {one}", feature.name()),
            [one, other] => format!("{} between {one} and {other}", feature.name()),
        });
    section("Features", features.collect());
    lines.join("\n") + "\n"
}

fn unit_text(unit: &Unit, setup: &Setup) -> String {
    let state = match unit.whereabouts {
        Whereabouts::At(at) if setup.rules.has_brigade_counters() => {
            let marks = [
                (unit.limbered, ", limbered"),
                (unit.blown_until.is_some(), ", blown"),
            ];
            format!(
                "at {at}, combat {}{}",
                unit.profile.attack,
                marks
                    .map(|(is_so, mark)| if is_so { mark } else { "" })
                    .concat()
            )
        }
        Whereabouts::At(at) => {
            let trenches = if unit.dug_in { ", dug in" } else { "" };
            let order = unit
                .order
                .as_ref()
                .map(|order| format!("; {}", narrate::order(order, setup)))
                .unwrap_or_default();
            format!(
                "at {at}, strength {}, readiness {}, {}{trenches}{order}",
                unit.strength,
                unit.readiness,
                unit.supply.name()
            )
        }
        Whereabouts::Due { turn, at } => format!("due on turn {turn} at {at}"),
        Whereabouts::OffMap => format!("off the map, strength {}", unit.strength),
        Whereabouts::Folded | Whereabouts::Eliminated => "eliminated".to_owned(),
    };
    format!(
        "  {:<10} {:<19} {state}",
        unit.profile.key,
        unit.kind().name()
    )
}
