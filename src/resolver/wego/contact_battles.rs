//! The battles that steps stopped by contact lead to: meetings, move battles and overruns.

use std::collections::{BTreeMap, BTreeSet};

use super::{battle_queue::BattleQueue, combat::Fight, turn::WegoTurn};
use crate::{
    model::{BattleKind, Halt, Hex, Mode, Odds, Side, UnitId},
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
    MarchAttack(Side),
    /// Of the column with this place in the slice's list.
    Ambush(usize),
}

pub fn fight_battles(mut turn: WegoTurn) {
    let columns = turn.exposed_columns();
    turn.halt_meeting_columns(&columns);
    let mut thrusts = gather_thrusts(&mut turn);
    yield_to_the_stronger(&mut turn, &mut thrusts);
    let ambushes = columns
        .iter()
        .enumerate()
        .map(|(index, column)| (column.at, Encounter::Ambush(index)));
    let mut queue: BattleQueue<_> = thrusts
        .keys()
        .map(|&(at, side)| (at, Encounter::MarchAttack(side)))
        .chain(ambushes)
        .collect();
    while let Some((encounter, fight)) = queue.next(&turn, |at, encounter| match encounter {
        Encounter::MarchAttack(side) => fight_of(&turn, thrusts.get(&(at, side))?),
        Encounter::Ambush(index) => turn.ambush_of(&columns[index]),
    }) {
        match encounter {
            Encounter::Ambush(_) => turn.spring_ambush(fight),
            Encounter::MarchAttack(side) => {
                let steps = thrusts
                    .remove(&(fight.at, side))
                    .map(|thrust| thrust.steps)
                    .unwrap_or_default();
                press_home(&mut turn, &steps, fight);
            }
        }
        turn.look();
    }
    // Whoever is left found the enemy gone, and tries again.
    for step in thrusts.values().flat_map(|thrust| &thrust.steps) {
        turn.hold_up(step.unit);
    }
}

/// Sorts the stopped steps into those that try again, those that halt, and those that fight.
fn gather_thrusts(turn: &mut WegoTurn) -> MarchAttacks {
    let (stopped, mut thrusts) = (
        std::mem::take(&mut turn.scratch.steps.stopped),
        MarchAttacks::new(),
    );
    for &step in &stopped {
        let (unit, side) = (turn.unit(step.unit), step.unit.side());
        if !step.is_race && turn.holder(step.to) != Some(side.enemy()) {
            turn.hold_up(step.unit);
        } else if unit.moves_in(Mode::Attack) && unit.kind().has_zoc() {
            let fresh = MarchAttack {
                at: step.to,
                side,
                steps: Vec::new(),
                rivals: Vec::new(),
            };
            thrusts
                .entry((step.to, side))
                .or_insert(fresh)
                .steps
                .push(step);
        } else {
            turn.halt(step.unit, Halt::Contact);
        }
    }
    for step in stopped.into_iter().filter(|step| step.is_race) {
        thrusts
            .entry((step.to, step.unit.side().enemy()))
            .and_modify(|thrust| thrust.rivals.push(step));
    }
    thrusts
}

/// Where both sides attack each other there is one battle, and the greater attack power makes it.
fn yield_to_the_stronger(turn: &mut WegoTurn, thrusts: &mut MarchAttacks) {
    let weight = |thrust: &MarchAttack| {
        let power: u64 = thrust
            .steps
            .iter()
            .map(|step| turn.unit(step.unit).attack_power(turn.tables()).0)
            .sum();
        (
            power,
            turn.key(Purpose::FirstBlow)
                .at(thrust.at)
                .named(&turn.setup().sides[thrust.side].key)
                .lot(),
        )
    };
    let yields = |own: &MarchAttack, step: &Proposal| {
        let against = |hex| thrusts.get(&(hex, own.side.enemy()));
        let head_on = against(step.from)
            .filter(|other| other.steps.iter().any(|theirs| theirs.from == own.at));
        head_on
            .into_iter()
            .chain(against(own.at).filter(|_| step.is_race))
            .any(|other| weight(other) > weight(own))
    };
    let yielding: BTreeSet<UnitId> = thrusts
        .values()
        .flat_map(|thrust| thrust.steps.iter().filter(|step| yields(thrust, step)))
        .map(|step| step.unit)
        .collect();
    thrusts
        .values_mut()
        .for_each(|thrust| thrust.steps.retain(|step| !yielding.contains(&step.unit)));
    for id in yielding {
        turn.hold_up(id);
    }
}

fn in_place(turn: &WegoTurn, steps: &[Proposal]) -> Vec<UnitId> {
    steps
        .iter()
        .filter(|step| turn.unit(step.unit).at() == Some(step.from))
        .map(|step| step.unit)
        .collect()
}

/// A thrust's battle as things now stand, if both sides still have someone in it.
fn fight_of(turn: &WegoTurn, thrust: &MarchAttack) -> Option<Fight> {
    let mut attackers = in_place(turn, &thrust.steps);
    attackers.retain(|&id| turn.unit(id).route().is_some());
    let ordered = attackers
        .iter()
        .filter_map(|&id| turn.unit(id).route())
        .map(|route| route.intensity)
        .max()?;
    let is_held = turn.holder(thrust.at) == Some(thrust.side.enemy());
    let defenders = if is_held {
        turn.stack(thrust.at).to_vec()
    } else {
        in_place(turn, &thrust.rivals)
    };
    let is_meeting = defenders.iter().all(|&id| turn.status(id).moving);
    let (kind, intensity) = if is_meeting {
        (BattleKind::Meeting, ordered)
    } else {
        (BattleKind::Move, ordered.lower())
    };
    let fight = Fight {
        kind,
        at: thrust.at,
        side: thrust.side,
        intensity,
        attackers,
        firers: Vec::new(),
        defenders,
    };
    (!fight.defenders.is_empty()).then_some(fight)
}

fn press_home(turn: &mut WegoTurn, steps: &[Proposal], mut fight: Fight) {
    let Some(outcome) = turn.fight(&mut fight) else {
        return;
    };
    for &id in &outcome.stayed {
        if outcome.odds > Odds::EVEN && turn.unit(id).route().is_some() {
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
    for step in steps
        .iter()
        .filter(|step| fight.attackers.contains(&step.unit))
    {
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
