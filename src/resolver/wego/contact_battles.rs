//! The battles at the end of a slice: meeting engagements, attacks off the march and overruns, in
//! one queue with the ambushes.
//!
//! Rulebook: "Contact" in docs/rules-wego.md.

use std::collections::{BTreeMap, BTreeSet};

use super::{battle_queue::BattleQueue, combat::Fight, turn::WegoTurn};
use crate::{
    model::{BattleKind, Halt, Hex, Mode, Odds, Order, Side, UnitId},
    resolver::dice::Purpose,
    rules::Proposal,
};

/// All of one side's units that attack one hex in this slice.
struct MarchAttack {
    at: Hex,
    side: Side,
    steps: Vec<Proposal>,
    /// In a race, the enemy's entrants, who fight from their own hexes.
    rivals: Vec<Proposal>,
}

type MarchAttacks = BTreeMap<(Hex, Side), MarchAttack>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Encounter {
    Attack(Side),
    /// Of the column with this place in the slice's list.
    Ambush(usize),
}

pub fn fight_battles(mut turn: WegoTurn) {
    let columns = turn.exposed_columns();
    turn.halt_meeting_columns(&columns);
    let mut attacks = gather_attacks(&mut turn);
    yield_to_the_stronger(&mut turn, &mut attacks);

    let mut queue = BattleQueue::default();
    for &(at, side) in attacks.keys() {
        queue.add(at, Encounter::Attack(side));
    }
    for (index, column) in columns.iter().enumerate() {
        queue.add(column.at, Encounter::Ambush(index));
    }
    loop {
        let next = queue.next(&turn, |at, encounter| match encounter {
            Encounter::Attack(side) => fight_of(&turn, attacks.get(&(at, side))?),
            Encounter::Ambush(index) => turn.ambush_of(&columns[index]),
        });
        match next {
            Some((Encounter::Attack(side), fight)) => {
                if let Some(attack) = attacks.remove(&(fight.at, side)) {
                    carry_out_attack(&mut turn, &attack, fight);
                }
            }
            Some((Encounter::Ambush(_), fight)) => turn.spring_ambush(fight),
            None => break,
        }
        turn.look();
    }
    // Whoever is left found the enemy gone, and tries again.
    for attack in attacks.values() {
        for step in &attack.steps {
            turn.hold_up(step.unit);
        }
    }
}

/// Sorts the stopped steps into those that try again, those that halt, and those that fight.
fn gather_attacks(turn: &mut WegoTurn) -> MarchAttacks {
    let stopped = std::mem::take(&mut turn.scratch.steps.stopped);
    let mut attacks = MarchAttacks::new();
    for &step in &stopped {
        let unit = turn.unit(step.unit);
        let side = unit.side();
        if !step.is_race && turn.holder(step.to) != Some(side.enemy()) {
            turn.hold_up(step.unit);
        } else if unit.moves_in(Mode::Attack) && unit.kind().has_zoc() && !step.is_by_ferry {
            let attack = attacks.entry((step.to, side)).or_insert(MarchAttack {
                at: step.to,
                side,
                steps: Vec::new(),
                rivals: Vec::new(),
            });
            attack.steps.push(step);
        } else {
            turn.halt(step.unit, Halt::Contact);
        }
    }
    for step in stopped {
        if step.is_race
            && !step.is_by_ferry
            && let Some(attack) = attacks.get_mut(&(step.to, step.unit.side().enemy()))
        {
            attack.rivals.push(step);
        }
    }
    attacks
}

/// Where both sides attack each other there is one battle, and the greater attack power makes it.
fn yield_to_the_stronger(turn: &mut WegoTurn, attacks: &mut MarchAttacks) {
    let mut yielding = BTreeSet::new();
    for attack in attacks.values() {
        for step in &attack.steps {
            if meets_stronger_attack(turn, attacks, attack, step) {
                yielding.insert(step.unit);
            }
        }
    }
    for attack in attacks.values_mut() {
        attack.steps.retain(|step| !yielding.contains(&step.unit));
    }
    for id in yielding {
        turn.hold_up(id);
    }
}

/// Whether a step of the attack `own` runs into a stronger one, head-on or in a race.
fn meets_stronger_attack(
    turn: &WegoTurn,
    attacks: &MarchAttacks,
    own: &MarchAttack,
    step: &Proposal,
) -> bool {
    let enemy = own.side.enemy();
    if let Some(head_on) = attacks.get(&(step.from, enemy))
        && head_on.steps.iter().any(|theirs| theirs.from == own.at)
        && is_stronger(turn, head_on, own)
    {
        return true;
    }
    match attacks.get(&(own.at, enemy)) {
        Some(racing) => step.is_race && is_stronger(turn, racing, own),
        None => false,
    }
}

/// By attack power, and then by lot.
fn is_stronger(turn: &WegoTurn, one: &MarchAttack, other: &MarchAttack) -> bool {
    (power(turn, one), lot(turn, one)) > (power(turn, other), lot(turn, other))
}

fn power(turn: &WegoTurn, attack: &MarchAttack) -> u64 {
    let units = attack.steps.iter().map(|step| turn.unit(step.unit));
    units.map(|unit| unit.attack_power(turn.tables()).0).sum()
}

fn lot(turn: &WegoTurn, attack: &MarchAttack) -> u64 {
    turn.key(Purpose::FirstBlow)
        .at(attack.at)
        .named(&turn.setup().sides[attack.side].key)
        .lot()
}

/// The units that are still where their steps start.
fn still_in_place(turn: &WegoTurn, steps: &[Proposal]) -> Vec<UnitId> {
    steps
        .iter()
        .filter(|step| turn.unit(step.unit).at() == Some(step.from))
        .map(|step| step.unit)
        .collect()
}

/// An attack's battle as things now stand, if both sides still have someone in it.
fn fight_of(turn: &WegoTurn, attack: &MarchAttack) -> Option<Fight> {
    let mut attackers = still_in_place(turn, &attack.steps);
    attackers.retain(|&id| turn.unit(id).route().is_some());
    let routes = attackers.iter().filter_map(|&id| turn.unit(id).route());
    let highest = routes.map(|route| route.intensity).max()?;
    let ordered_intensity = highest.managed_by(&turn.units_of(&attackers), turn.tables());
    let defenders = if turn.holder(attack.at) == Some(attack.side.enemy()) {
        turn.stack(attack.at).to_vec()
    } else {
        still_in_place(turn, &attack.rivals)
    };
    if defenders.is_empty() {
        return None;
    }
    let mut fight = Fight {
        kind: BattleKind::Meeting,
        at: attack.at,
        side: attack.side,
        intensity: ordered_intensity,
        attackers,
        firers: Vec::new(),
        defenders,
    };
    // If any defender is standing still, it is a hasty attack off the march.
    if fight.defenders.iter().any(|&id| !turn.status(id).moving) {
        fight.kind = BattleKind::Move;
        fight.intensity = ordered_intensity.lower();
    }
    Some(fight)
}

/// Fights the battle, and takes the hex if no defender stays. Only an overrun drives on after it.
fn carry_out_attack(turn: &mut WegoTurn, attack: &MarchAttack, mut fight: Fight) {
    let Some(outcome) = turn.fight(&mut fight) else {
        return;
    };
    for &id in &outcome.stayed {
        let is_on_its_way = matches!(turn.unit(id).order, Some(Order::Move(_) | Order::Exit));
        if outcome.odds > Odds::EVEN && is_on_its_way {
            turn.halt(id, Halt::Engaged);
        }
    }
    let entered = if outcome.stayed.is_empty() {
        turn.advance(&fight.attackers, fight.at)
    } else {
        Vec::new()
    };
    let is_overrun = outcome.kind == BattleKind::Overrun;
    let surcharge = if is_overrun {
        turn.tables().movement.overrun.into()
    } else {
        0
    };
    for step in &attack.steps {
        if !fight.attackers.contains(&step.unit) {
            continue;
        }
        if entered.contains(&step.unit) {
            turn.pay(step.unit, step.cost + surcharge);
        } else {
            turn.hold_up(step.unit);
        }
        if !is_overrun {
            turn.halt(step.unit, Halt::Fought);
        }
    }
}
