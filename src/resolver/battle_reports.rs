//! A battle as one side is told of it, without what the fog hides of the enemy.
//!
//! Rulebook: "Fog of war" in docs/rules-wego.md.

use std::collections::BTreeMap;

use super::battlefield::Battlefield;
use crate::{
    knowledge::Party,
    model::{Battle, Fraction, Hex, Line, Modifier, Power, Role, Side, UnitId},
};

impl Battlefield<'_, '_> {
    pub(super) fn battle_as_seen_by(&self, side: Side, battle: &Battle<UnitId>) -> Battle<Party> {
        let setup = self.setup();
        let hides_figures = setup.fog
            && setup.edition.hides_figures_under_fire()
            && !battle.kind.is_on_the_ground();
        if !hides_figures {
            return battle.retold(|lines| self.lines_as_seen_by(side, lines));
        }
        let mut seen =
            battle.retold(|lines| self.lines_as_seen_by(side, &self.without_figures(side, lines)));
        // The effect of fire is seen, and so its column. The exact odds would measure the enemy.
        seen.odds_millionths = setup.tables.combat.column_odds(battle.column).millionths();
        seen.breakdown.quality = Fraction::ONE;
        seen.hides_enemy_figures = true;
        seen
    }

    /// The enemy's lines keep only where they were, and troops that are not seen at all have none.
    fn without_figures(&self, side: Side, lines: &[Line<UnitId>]) -> Vec<Line<UnitId>> {
        let mut kept = Vec::new();
        for line in lines {
            if line.who.side() == side {
                kept.push(line.clone());
            } else if line.role != Role::Troops || self.live_contact_of(line.who).is_some() {
                kept.push(Line {
                    power: Power(0),
                    modifiers: Vec::new(),
                    ..line.clone()
                });
            }
        }
        kept
    }

    /// Enemies that the side cannot name are lumped together by role and hex.
    fn lines_as_seen_by(&self, side: Side, lines: &[Line<UnitId>]) -> Vec<Line<Party>> {
        let mut named = Vec::new();
        let mut nameless: BTreeMap<(Role, Option<Hex>), Line<Party>> = BTreeMap::new();
        for line in lines {
            let who = self.party_as_seen_by(side, line.who);
            if who != Party::Unknown {
                named.push(line.named(who));
                continue;
            }
            let line = self.nameless_line(side, line);
            if let Some(lump) = nameless.get_mut(&(line.role, line.from)) {
                lump.power.0 = lump.power.0.saturating_add(line.power.0);
            } else {
                nameless.insert((line.role, line.from), line);
            }
        }
        named.sort_by_key(|line| (line.role, line.who));
        named.extend(nameless.into_values());
        named
    }

    /// Only the terrain's modifiers are shown. The others are worked into the power.
    fn nameless_line(&self, side: Side, line: &Line<UnitId>) -> Line<Party> {
        let (shown, hidden) = line
            .modifiers
            .iter()
            .partition(|(modifier, _)| matches!(modifier, Modifier::Terrain(_)));
        let without_terrain = Line {
            modifiers: hidden,
            ..line.clone()
        };
        Line {
            who: Party::Unknown,
            role: line.role,
            from: line.from.filter(|&hex| self.sees_enemy_at(side, hex)),
            power: without_terrain.modified(),
            modifiers: shown,
        }
    }

    fn party_as_seen_by(&self, side: Side, id: UnitId) -> Party {
        if id.side() == side {
            return Party::Unit(id);
        }
        match self.live_contact_of(id) {
            Some((number, contact)) if contact.dossier.is_some() => Party::Contact(number),
            _ => Party::Unknown,
        }
    }
}
