//! `hexreel film --summary`: a turn summed up, for people or for programs.

use super::json::by_side;
use serde_json::{Value, json};

use crate::{
    film::{Item, Timeline, Tone, TurnSummary, narrate},
    model::{Setup, Side},
};

pub fn of(timeline: &Timeline, as_json: bool) -> String {
    let summary = TurnSummary::of(timeline);
    if as_json {
        format!("{}\n", json_of(&summary, &timeline.before.setup))
    } else {
        text_of(&summary, timeline)
    }
}

fn text_of(summary: &TurnSummary, timeline: &Timeline) -> String {
    let view = &timeline.before;
    let mut text = format!("Turn {}: {}\n", summary.turn, summary.headline);
    for side in Side::BOTH {
        let hexes = summary.hexes_won[side].len();
        let ground = if hexes == 1 {
            "1 hex".to_owned()
        } else {
            format!("{hexes} hexes")
        };
        let as_seen = if side != view.side && view.setup.fog {
            ", as seen"
        } else {
            ""
        };
        let losses = narrate::points(summary.losses[side]);
        text += &format!(
            "{}: won {ground}, lost {losses}{as_seen}\n",
            view.setup.sides[side].name
        );
    }
    let news = |tones: &[Tone]| -> Vec<Item> {
        summary
            .news
            .iter()
            .filter(|item| tones.contains(&item.tone))
            .cloned()
            .collect()
    };
    let sections = [
        ("Good news", &news(&[Tone::Good])),
        ("Bad news", &news(&[Tone::Bad])),
        (
            if view.shows_both_sides() {
                "News"
            } else {
                "Other news"
            },
            &news(&[Tone::Warning, Tone::Plain]),
        ),
        ("Broken orders", &summary.broken_orders),
        ("Arrivals", &summary.arrivals),
        ("New enemies", &summary.new_enemies),
    ];
    for (title, items) in sections.into_iter().filter(|(_, items)| !items.is_empty()) {
        text += &format!("{title}\n");
        for item in items {
            text += &format!("  {}\n", item.text);
        }
    }
    text
}

fn json_of(summary: &TurnSummary, setup: &Setup) -> Value {
    let items = |items: &[Item]| -> Value {
        items
            .iter()
            .map(|item| json!({"tone": item.tone.name(), "text": item.text, "at": item.at}))
            .collect()
    };

    json!({
        "turn": summary.turn,
        "headline": summary.headline,
        "hexes_won": by_side(setup, |side| summary.hexes_won[side].len().into()),
        "losses": by_side(setup, |side| summary.losses[side].as_f64().into()),
        "news": items(&summary.news),
        "broken_orders": items(&summary.broken_orders),
        "arrivals": items(&summary.arrivals),
        "new_enemies": items(&summary.new_enemies),
    })
}
