//! Choosing among our fights, our bombardments and the assaults that we could build.

use rand::RngExt;

use super::{
    assaults::{self, Approach, Assault, Means},
    choices::{Choices, Ending, Go},
    ground::Cell,
    group::{Group, Slot},
    judge::Judge,
    setting::When,
    target::{Ring, Target},
    threats::{goes_in_hand, unanswered},
};
use crate::{
    ai::ranking::{best, sort_highest_first},
    model::reactive::{Arrival, ReactiveDecision},
    rng::Rng,
};

/// Each further assault on one hex ranks by this share of the one before, so that others get a turn.
const RANK_OF_A_VARIANT: f32 = 0.75;
/// A fight by a unit that has just arrived may wait for an attack on an enemy this near to it.
const RANGE_OF_HELP: u32 = 1;

impl Judge<'_> {
    /// `may_move` is false while an attack is due that cannot be put off.
    pub fn add_attacks(&mut self, choices: &mut Choices, may_move: bool, rng: &mut Rng) {
        let army = &self.field.armies[self.side];
        let due = self.setting.board.due(self.side);
        let required = if may_move {
            self.led
        } else {
            army.group_of(due.iter().map(|unit| unit.id))
        };
        let oversight = self.setting.skills.oversight;
        let mut targets = self.targets.clone();
        if oversight > 0.0 {
            targets.retain(|&target| self.is_owed(target) || !rng.random_bool(oversight));
        }
        if may_move {
            self.add_assaults(choices, &targets);
        }
        for target in targets {
            self.add_fights(choices, target, required, None);
            if may_move {
                self.add_bombardment(choices, target);
            }
        }
    }

    /// A unit that has made contact must fight now, or wait for help.
    pub fn choices_on_arrival(&mut self, arrival: Arrival) -> Choices {
        let mut choices = Choices::new();
        let Some(slot) = self.field.armies[self.side].slot_of(arrival.unit) else {
            return choices;
        };
        let ground = self.field.ground;
        let cell = self.field.cell_of(self.side, slot);
        let mut foes = self.targets.clone();
        foes.retain(|&foe| ground.distance(cell, foe) <= RANGE_OF_HELP);
        if !arrival.charges {
            for assault in self.promising_assaults(&foes) {
                // The enemy has a go before the first helper moves, too.
                let goes = assault.approaches().len();
                let gain = self.gain_by_assault(&assault).gain;
                let if_spoilt = self.gain_if_spoilt(assault.target);
                let gain = self.allowing_for_answers(assault.target, goes, gain, if_spoilt);
                let building = ReactiveDecision::Build(ground[assault.target].hex);
                let priority = gain + self.setting.weights.debt;
                choices.push((priority, Go::Other(building)));
            }
        }
        for foe in foes {
            let charger = arrival.charges.then_some(slot);
            self.add_fights(&mut choices, foe, Group::of(slot), charger);
        }
        choices
    }

    /// Whether one of our units that owes an attack touches a hex.
    fn is_owed(&self, target: Cell) -> bool {
        let owing = self.field.armies[self.side].status.owing;
        let mut posts = self.field.ground.touching(target);
        posts.any(|post| self.field.units_in(self.side, post).meets(owing))
    }

    fn add_fights(
        &mut self,
        choices: &mut Choices,
        target: Cell,
        required: Group,
        charger: Option<Slot>,
    ) {
        if !self.field.in_enemy_zoc(self.side.enemy(), target) {
            return;
        }
        let weights = self.setting.weights;
        let owing = self.field.armies[self.side].status.owing;
        let fights = self.field.fights(target, required, charger).into_iter();
        for fight in fights.take(self.setting.skills.fights_tried) {
            let gain = self.gain_by_fight(&fight);
            if fight.attackers.meets(owing) {
                choices.push((gain + weights.debt, Go::Attack(fight)));
            } else if gain > weights.least_attack_gain {
                choices.push((gain, Go::Attack(fight)));
            }
        }
    }

    fn add_bombardment(&mut self, choices: &mut Choices, target: Cell) {
        let Some(fight) = self.field.bombardment(target) else {
            return;
        };
        if !fight.guns.meets(self.led) || fight.estimate.gain <= 0.0 {
            return;
        }
        let gain = self.gain_by_fight(&fight);
        if gain > 0.0 {
            let priority = gain - self.worth_in_hand(fight.guns);
            choices.push((priority, Go::Attack(fight)));
        }
    }

    fn add_assaults(&mut self, choices: &mut Choices, targets: &[Cell]) {
        let weights = self.setting.weights;
        for assault in self.promising_assaults(targets) {
            let Some((gain, go)) = self.opening_move(&assault) else {
                continue;
            };
            if self.is_owed(assault.target) {
                choices.push((gain + weights.debt, go));
            } else if gain > weights.least_attack_gain {
                choices.push((gain - self.worth_of_waiting(), go));
            }
        }
    }

    /// What an attack gains by being left until the enemy has fewer units to answer it with.
    fn worth_of_waiting(&self) -> f32 {
        let is_worth_it =
            self.setting.skills.waits && goes_in_hand(&self.field, self.side.enemy()) > 0;
        if is_worth_it {
            self.setting.weights.patience
        } else {
            0.0
        }
    }

    /// What an assault that would gain this much can be expected to, if the enemy has some goes first.
    fn allowing_for_answers(&self, target: Cell, goes: usize, gain: f32, if_spoilt: f32) -> f32 {
        let each = unanswered(&self.field, target, When::Now);
        let chance: f32 = (0..goes).map(|_| each).product();
        chance * gain + (1.0 - chance) * if_spoilt.min(gain)
    }

    /// The assaults that seem best before the enemy's answers are counted.
    fn promising_assaults(&mut self, targets: &[Cell]) -> Vec<Assault> {
        self.rewind();
        let mut ranked = Vec::new();
        for &cell in targets {
            let variants = self.assaults_on(cell);
            let mut share = 1.0;
            for (promise, assault) in variants {
                ranked.push((promise * share, assault));
                share *= RANK_OF_A_VARIANT;
            }
        }
        sort_highest_first(&mut ranked);
        ranked.truncate(self.setting.skills.assaults_tried);
        ranked.into_iter().map(|(_, assault)| assault).collect()
    }

    /// Each with its promise, the best first. The variants do without a unit or a post of the best.
    fn assaults_on(&self, cell: Cell) -> Vec<(f32, Assault)> {
        let target = Target::survey(&self.field, &self.reach, self.side, cell);
        let moves_left = self.setting.moves_left(self.side, When::Now);
        let means = Means {
            when: When::Now,
            units: self.led,
            posts: Ring::MAX,
            most_moves: self.setting.skills.most_moves.min(moves_left),
            unanswered: unanswered(&self.field, cell, When::Now).sqrt(),
        };
        let mut found: Vec<(f32, Assault)> = Vec::new();
        if !target
            .comers()
            .meets(self.field.armies[self.side].status.fresh)
        {
            return found;
        }
        let relief = self.relief(&target);
        let add = |found: &mut Vec<(f32, Assault)>, means: Means| {
            assaults::plan(&self.field, &target, means, |assault| {
                let promise = assault.gain + relief;
                let is_new = found.iter().all(|(_, known)| !is_the_same(known, assault));
                if !assault.approaches().is_empty() && promise > 0.0 && is_new {
                    found.push((promise, *assault));
                }
            });
            sort_highest_first(found);
        };
        add(&mut found, means);
        let Some(&(_, first)) = found.first() else {
            return found;
        };
        for approach in first.approaches() {
            let units = means.units - Group::of(approach.slot);
            add(&mut found, Means { units, ..means });
            if let Some(side) = target
                .posts
                .iter()
                .position(|post| post.cell == approach.to)
            {
                let posts = !(1 << side);
                add(&mut found, Means { posts, ..means });
            }
        }
        found
    }

    /// What an assault may spare us: the harm that its target threatens, or a bad fight that we owe.
    fn relief(&self, target: &Target) -> f32 {
        let stack = self.field.spots[target.cell].units;
        let threats = self.opening_threats[self.side.enemy()].iter();
        let by_the_stack = threats.filter(|threat| threat.assault.units.meets(stack));
        let harm = by_the_stack.map(|threat| threat.value).fold(0.0, f32::max);
        let ours = stack
            .strongest()
            .map(|slot| &self.opening_threats[self.side][slot]);
        let debt = match ours {
            Some(threat) if self.is_owed(target.cell) => 1.0 - threat.value.min(0.0),
            Some(_) | None => 0.0,
        };
        self.setting.weights.relief * harm + debt
    }

    /// The move to begin an assault with, and its gain. If the enemy spoils the rest, that is all
    /// that there will be.
    fn opening_move(&mut self, assault: &Assault) -> Option<(f32, Go)> {
        let Outcome { gain, charger } = self.gain_by_assault(assault);
        let go = |approach: Approach, ending| Go::Move {
            slot: approach.slot,
            to: approach.to,
            ending,
        };
        if let [only] = *assault.approaches() {
            let ending = charger.map_or(Ending::Halt, |_| Ending::Charge);
            return Some((gain, go(only, ending)));
        }

        if gain <= 0.0 && !self.is_owed(assault.target) {
            return None;
        }
        let approaches = assault.approaches().iter();
        let leaders = approaches.filter(|approach| Some(approach.slot) != charger);
        let (if_spoilt, leader) = best(leaders.map(|&approach| {
            let gain = self.trial(|judge| {
                judge.field.march(judge.side, approach.slot, approach.to);
                judge.gain_if_spoilt(assault.target)
            });
            (gain, approach)
        }))?;
        let goes = assault.approaches().len() - 1;
        let expected = self.allowing_for_answers(assault.target, goes, gain, if_spoilt);
        Some((expected, go(leader, Ending::Halt)))
    }

    /// With all its moves made and its fight fought.
    fn gain_by_assault(&mut self, assault: &Assault) -> Outcome {
        let mut approaches = assault.approaches().iter();
        let rider = approaches.find(|approach| self.can_charge(approach, assault.target));
        self.trial(|judge| {
            let mut movers = Group::NONE;
            for approach in assault.approaches() {
                judge.field.march(judge.side, approach.slot, approach.to);
                movers |= Group::of(approach.slot);
            }
            let mut outcome = Outcome {
                gain: judge.gain_by_best_fight(assault.target, movers, None),
                charger: None,
            };
            if let Some(rider) = rider {
                let charger = Some(rider.slot);
                let gain = judge.gain_by_best_fight(assault.target, Group::of(rider.slot), charger);
                if gain > outcome.gain {
                    outcome = Outcome { gain, charger };
                }
            }
            outcome.gain -= judge.setting.weights.cost_of_joining * movers.len() as f32;
            outcome
        })
    }

    fn gain_by_best_fight(&mut self, target: Cell, required: Group, charger: Option<Slot>) -> f32 {
        match self.field.fights(target, required, charger).first() {
            Some(fight) => self.gain_by_fight(fight),
            None => self.gain(),
        }
    }

    fn can_charge(&self, approach: &Approach, target: Cell) -> bool {
        let army = &self.field.armies[self.side];
        let ground = self.field.ground;
        let is_a_run_up = |cell: Cell| {
            ground[cell].is_clear
                && self.reach.opening[self.side].at(cell).has(approach.slot)
                && !self.field.in_enemy_zoc(self.side, cell)
        };
        (army.cavalry - army.status.blown).has(approach.slot)
            && ground[target].is_clear
            && ground[approach.to].is_clear
            && ground.touching(approach.to).any(is_a_run_up)
    }
}

struct Outcome {
    gain: f32,
    charger: Option<Slot>,
}

fn is_the_same(one: &Assault, other: &Assault) -> bool {
    let mut approaches = one.approaches().iter();
    one.units == other.units && approaches.all(|approach| other.approaches().contains(approach))
}
