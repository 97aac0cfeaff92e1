//! The units that have fought in a campaign, and the state in which they come to its next battle.
//!
//! Rulebook: "What carries over" in docs/campaigns.md.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::Army;
use crate::{
    game::{Game, TurnError},
    model::{Carried, CarryOver, Deployment, Replacements, Side, Unit, UnitId, Whereabouts},
    resolver::{Event, Position},
    scenario::Campaign,
};

const BEST_QUALITY: u8 = 5;

/// By the id in the scenario files.
pub type Veterans = BTreeMap<String, Veteran>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Veteran {
    last_battle: String,
    /// When it had this strength and readiness.
    #[cfg_attr(test, schemars(with = "String"))]
    since: DateTime,
    /// It is 0 if it was destroyed.
    strength: u8,
    readiness: u8,
    /// The ground battles that it has been in, since it was last destroyed.
    fights: u16,
}

impl Veteran {
    fn destroyed(last_battle: &str, since: DateTime) -> Self {
        Self {
            last_battle: last_battle.to_owned(),
            since,
            strength: 0,
            readiness: 0,
            fights: 0,
        }
    }

    /// Sets the readiness and the quality of a unit of the next battle, and says what it brings.
    fn carry(&self, id: UnitId, next: &mut Deployment, campaign: &Campaign) -> Carried {
        let hours = next
            .setup
            .calendar
            .start
            .duration_since(self.since)
            .as_hours();
        let days = (hours / 24).clamp(0, u16::MAX.into()) as u16;
        let recovery = campaign.recovery;
        let rested = |from: u8, each_day: u8| {
            let value = u32::from(from) + u32::from(days) * u32::from(each_day);
            value.clamp(recovery.floor.into(), 100) as u8
        };
        let roster = &mut next.rosters[id.side()];
        let profile = roster[id.index()].profile.clone();
        let mut quality_gained = 0;
        if !next.setup.rules.has_brigade_counters() {
            let earned =
                (self.fights / campaign.experience.fights).min(campaign.experience.most.into());
            quality_gained = (earned as u8).min(BEST_QUALITY - profile.quality);
            roster[id.index()].readiness = rested(self.readiness, recovery.readiness);
            for part in profile.parts.iter().chain([&id]) {
                Arc::make_mut(&mut roster[part.index()].profile).quality += quality_gained;
            }
        }
        Carried {
            unit: id,
            last_battle: self.last_battle.clone(),
            left: self.strength.min(100),
            days_of_rest: days,
            strength: rested(self.strength, recovery.strength)
                .max(next.setup.tables.losses.eliminated_below.min(100) as u8),
            quality_gained,
            full_combat: profile.attack,
        }
    }
}

impl Army {
    /// `without` may have units of either side.
    pub(super) fn carry_into(
        &self,
        next: &mut Deployment,
        side: Side,
        without: &[UnitId],
        campaign: &Campaign,
    ) {
        let mut carry_over = CarryOver {
            pool: self.replacements,
            units: Vec::new(),
            absent: Vec::new(),
        };
        for unit in &mut next.rosters[side] {
            if without.contains(&unit.id) || self.gone.contains(&unit.profile.key) {
                unit.whereabouts = Whereabouts::Withdrawn;
                carry_over.absent.push(unit.id);
            }
        }
        let veterans: Vec<(UnitId, &Veteran)> = taking_part(&next.rosters[side])
            .filter_map(|unit| Some((unit.id, self.veterans.get(&unit.profile.key)?)))
            .collect();
        for (id, veteran) in veterans {
            carry_over.units.push(veteran.carry(id, next, campaign));
        }
        carry_over.set_strengths(&mut next.rosters[side], &Replacements::new(), &next.setup);
        next.carry_over[side] = Some(carry_over);
    }

    /// A unit that never arrives keeps its replacements, and so does a brigade, whose own strength
    /// is always 100.
    pub(super) fn note_the_start_of(
        &mut self,
        position: &Position,
        carry_over: &CarryOver,
        replacements: &Replacements,
    ) {
        for carried in &carry_over.units {
            let unit = position.unit(carried.unit);
            if let Some(veteran) = self.veterans.get_mut(&unit.profile.key) {
                let given = replacements.get(&unit.id).copied().unwrap_or(0);
                veteran.strength = carried.strength_with(unit, given);
                veteran.readiness = unit.readiness;
                veteran.since = position.setup.calendar.start;
            }
        }
    }

    pub(super) fn note_the_end_of(
        &mut self,
        game: &Game,
        side: Side,
        fights: &BTreeMap<UnitId, u16>,
    ) {
        let setup = game.setup();
        let ended = setup
            .calendar
            .time(game.position.situation().turn, setup.calendar.slices.into());
        for id in taking_part(&game.opening.state.rosters[side]).map(|unit| unit.id) {
            let unit = game.position.unit(id);
            if matches!(
                unit.whereabouts,
                Whereabouts::Due { .. } | Whereabouts::OnCall(_)
            ) {
                continue;
            }
            let before = self.veterans.get(&unit.profile.key);
            let mut veteran = Veteran::destroyed(&setup.name, ended);
            if let Some((strength, readiness)) = what_is_left(unit, &game.position) {
                let earlier_fights = before.map_or(0, |before| before.fights);
                veteran.fights =
                    earlier_fights.saturating_add(fights.get(&id).copied().unwrap_or(0));
                veteran.readiness = readiness;
                veteran.strength = match before {
                    Some(before) if setup.rules.has_brigade_counters() => before.strength,
                    _ => strength,
                };
            }
            self.veterans.insert(unit.profile.key.clone(), veteran);
        }
    }

    /// A split unit has left if no part of it has stayed.
    pub(super) fn note_who_has_left(&mut self, position: &Position, side: Side) {
        for unit in taking_part(&position.state.rosters[side]) {
            let survivors = survivors_of(unit, position);
            if !survivors.is_empty()
                && survivors
                    .iter()
                    .all(|part| part.whereabouts == Whereabouts::Exited)
            {
                self.gone.insert(unit.profile.key.clone());
            }
        }
    }

    /// As if a battle had cost the winner nothing, and the loser everything.
    pub(super) fn note_a_rout(&mut self, battle: &Deployment, side: Side, winner: Side) {
        for unit in taking_part(&battle.rosters[side]) {
            let mut veteran = Veteran::destroyed(&battle.setup.name, battle.setup.calendar.end());
            if side == winner {
                veteran.strength = unit.strength;
                veteran.readiness = unit.readiness;
            }
            self.veterans.insert(unit.profile.key.clone(), veteran);
        }
    }
}

/// The whole units of a roster, as a battle begins. Assets come fresh to each.
fn taking_part(roster: &[Unit]) -> impl Iterator<Item = &Unit> {
    roster.iter().filter(|unit| {
        unit.profile.whole.is_none()
            && !unit.kind().is_asset()
            && unit.whereabouts != Whereabouts::Withdrawn
    })
}

/// Its strength and readiness, unless it is destroyed. The parts of a split unit count as they
/// would if they combined.
fn what_is_left(unit: &Unit, position: &Position) -> Option<(u8, u8)> {
    let survivors = survivors_of(unit, position);
    let readiness = survivors.iter().map(|part| part.readiness).min()?;
    let strength: usize = survivors
        .iter()
        .map(|part| usize::from(part.strength))
        .sum();
    let count = match unit.whereabouts {
        Whereabouts::Folded => unit.profile.parts.len(),
        _ => 1,
    };
    Some((((strength * 2 + count) / (count * 2)) as u8, readiness))
}

/// The unit itself or, while it is split, its parts.
fn survivors_of<'a>(unit: &'a Unit, position: &'a Position) -> Vec<&'a Unit> {
    let mut form = vec![unit];
    if unit.whereabouts == Whereabouts::Folded {
        form = unit
            .profile
            .parts
            .iter()
            .map(|&part| position.unit(part))
            .collect();
    }
    form.retain(|part| part.whereabouts != Whereabouts::Eliminated);
    form
}

impl Game {
    /// The ground battles in which each whole unit fought or fired.
    pub(super) fn fights_of_each_unit(&self) -> Result<BTreeMap<UnitId, u16>, TurnError> {
        let mut fights: BTreeMap<UnitId, u16> = BTreeMap::new();
        for turn in 1..=self.latest_turn() {
            for (_, event) in &self.record(turn)?.event_log.events {
                if let Event::Battle(battle) = event
                    && battle.kind.is_on_the_ground()
                {
                    let whole = |id: UnitId| self.position.unit(id).profile.whole.unwrap_or(id);
                    let wholes: BTreeSet<UnitId> = battle
                        .breakdown
                        .lines()
                        .map(|line| whole(line.who))
                        .collect();
                    for id in wholes {
                        let count = fights.entry(id).or_default();
                        *count = count.saturating_add(1);
                    }
                }
            }
        }
        Ok(fights)
    }
}
