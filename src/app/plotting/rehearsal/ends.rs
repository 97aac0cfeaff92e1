//! Where the units that move are likely to end, drawn on the map.

use std::collections::BTreeMap;

use super::{LEAST_CHANCE_SHOWN, percent};
use crate::{
    ai::rehearsal::{Outlook, Prospect},
    app::plotting::marks::TAG_BELOW_COUNTER,
    art::{
        Face, Layers, Mark,
        geometry::{Point, centre, corners},
        palette::MOVE,
    },
    knowledge::SideView,
    model::{Hex, Unit},
};

/// A hex in which a unit ends less often than this is not tinted.
const LEAST_CHANCE_TINTED: f64 = 0.02;
/// An end that is as likely as this needs no figure.
const ALL_BUT_CERTAIN: f64 = 0.95;
const COUNTER_SCALE: f32 = 0.8;
const COUNTER_OPACITY: f32 = 0.5;
const STACK_STEP: f32 = 3.0;
const TRAIL_DASH: (f32, f32) = (3.0, 6.0);

/// The likeliest hex for a unit to end in, other than its own.
struct End<'a> {
    unit: &'a Unit,
    from: Hex,
    at: Hex,
    share: f64,
}

impl<'a> End<'a> {
    /// There is none for a unit that hardly ever leaves its hex.
    fn of(unit: &'a Unit, prospect: &Prospect) -> Option<Self> {
        let from = unit.at()?;
        let mut elsewhere = prospect.clone();
        elsewhere.ends.remove(&from);
        let moved: f64 = elsewhere.ends.values().sum();
        let (at, share) = elsewhere.likeliest_end()?;
        (moved >= LEAST_CHANCE_SHOWN).then_some(Self {
            unit,
            from,
            at,
            share,
        })
    }
}

/// A faint counter at each mover's likeliest end, and a tint on the others that it may come to.
pub fn likely_ends(outlook: &Outlook, view: &SideView) -> Layers {
    let mut ends: BTreeMap<Hex, Vec<End>> = BTreeMap::new();
    let mut tints: BTreeMap<Hex, f64> = BTreeMap::new();
    for (&id, prospect) in &outlook.units {
        let Some(end) = End::of(view.unit(id), prospect) else {
            continue;
        };
        for (&hex, &share) in &prospect.ends {
            if hex != end.from && share >= LEAST_CHANCE_TINTED {
                let tint = tints.entry(hex).or_default();
                *tint = tint.max(share);
            }
        }
        ends.entry(end.at).or_default().push(end);
    }
    let mut layers = Layers::default();
    for (hex, share) in tints {
        let fill = MOVE.brightened().faded(0.08 + 0.2 * share as f32);
        layers
            .under
            .polygon(corners(hex), fill, 1.0, MOVE.faded(0.5));
    }
    for end in ends.values().flatten() {
        let trail = [centre(end.from), centre(end.at)];
        layers.under.dashed(&trail, 2.0, MOVE, TRAIL_DASH);
    }
    for (hex, stack) in &ends {
        faint_counters(&mut layers, view, stack);
        // A hex that is fought for has a tag of its own there.
        if !outlook.takes.contains_key(hex)
            && let Some(text) = chance_text(stack)
        {
            let at = centre(*hex) + Point::Y * TAG_BELOW_COUNTER;
            layers.over.minor_tag(at, text, MOVE);
        }
    }
    layers
}

fn faint_counters(layers: &mut Layers, view: &SideView, stack: &[End]) {
    for (index, end) in stack.iter().enumerate() {
        let depth = (stack.len() - 1) as f32 / 2.0 - index as f32;
        layers.under.push(Mark::Counter {
            at: centre(end.at) + Point::splat(STACK_STEP * depth),
            face: Face::seen_in(view, end.unit),
            scale: COUNTER_SCALE,
            opacity: COUNTER_OPACITY,
        });
    }
}

/// For the least sure of those that end in one hex.
fn chance_text(stack: &[End]) -> Option<String> {
    let least = stack.iter().map(|end| end.share).min_by(f64::total_cmp)?;
    (least < ALL_BUT_CERTAIN).then(|| format!("Ends here {}", percent(least)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{model::Side, tests::skirmish};

    #[test]
    fn only_a_unit_that_moves_is_drawn_at_its_end() {
        let blue = r#"units: [
            (id: "mover", kind: Armour, at: (1, 1)),
            (id: "sitter", kind: Infantry, at: (1, 5)),
        ]"#;
        let red = r#"units: [(id: "d", kind: Infantry, at: (9, 8))]"#;
        let view = skirmish("", blue, red, "", 1).view(Side::First);
        let goal = Hex::new(4, 1);
        let mut outlook = Outlook::default();
        let mover = outlook.units.entry(view.units[0].id).or_default();
        mover.ends = BTreeMap::from([(Hex::new(3, 1), 0.3), (goal, 0.7)]);
        let sitter = outlook.units.entry(view.units[1].id).or_default();
        sitter.ends = BTreeMap::from([(Hex::new(1, 5), 0.96), (Hex::new(0, 5), 0.04)]);

        let layers = likely_ends(&outlook, &view);
        let mut counters = Vec::new();
        let mut tinted = 0;
        for mark in &layers.under.0 {
            match mark {
                Mark::Counter { at, .. } => counters.push(*at),
                Mark::Fill { .. } => tinted += 1,
                _ => {}
            }
        }
        assert_eq!(counters, [centre(goal)]);
        assert_eq!(tinted, 2);
        assert!(matches!(&layers.over.0[..], [Mark::Tag { text, .. }] if text == "Ends here 70%"));
    }
}
