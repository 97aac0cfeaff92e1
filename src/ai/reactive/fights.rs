//! What a fight or a bombardment can be expected to gain.

use std::collections::BTreeSet;

use super::{
    assaults::Assault,
    assessment::{Assessment, strength},
};
use crate::{
    ai::tasks::best,
    model::{
        Hex, Kind, Side, Unit,
        reactive::{Attack, CombatResult, Losses, ReactiveDecision},
    },
};

/// An assault that promises fewer victory points is not made.
const LEAST_GAIN: f32 = 0.22;
/// What driving the enemy from any hex is worth, in victory points.
const WORTH_OF_GROUND: f32 = 0.34;

/// A fight as it would be with some units moved up.
#[derive(Clone, Default)]
pub struct Sketch<'a> {
    pub attackers: Vec<(&'a Unit, Hex)>,
    pub targets: Vec<Hex>,
    /// The strength that guns and a charge add.
    pub support: f32,
}

impl<'a> Assessment<'a> {
    /// Whether a side's units in a hex would have no way back, with the enemy also standing in `extra`.
    fn is_trapped(&self, side: Side, hex: Hex, extra: &[(&Unit, Hex)]) -> bool {
        let board = self.board;
        let is_barred = |exit: Hex| {
            board.setup.map.is_water(exit)
                || board.holder(exit) == Some(side.enemy())
                || board.in_enemy_zoc(side, exit)
                || extra.iter().any(|&(_, at)| {
                    at == exit
                        || (at.distance(exit) == 1 && board.touching(at).any(|next| next == exit))
                })
        };
        self.skills.is_trained && board.touching(hex).all(is_barred)
    }

    pub fn doubles(&self, hex: Hex) -> bool {
        self.board
            .rules
            .tables
            .terrain
            .get(&self.board.setup.map.terrain[hex])
            .is_some_and(|row| row.doubles)
    }

    fn resistance(&self, sketch: &Sketch, hex: Hex) -> f32 {
        let board = self.board;
        let crosses = |&(_, at): &(&Unit, Hex)| {
            hex.dir_to(at)
                .is_some_and(|dir| board.is_crossing(hex, dir))
        };
        let is_doubled = self.doubles(hex)
            || (!sketch.attackers.is_empty() && sketch.attackers.iter().all(crosses));
        let each = board.stack(hex).iter().map(|unit| match unit.kind() {
            Kind::Artillery if board.round.defended.contains(&unit.id) => 0.0,
            _ if unit.limbered || unit.blown_until.is_some() => (strength(unit) / 2.0).ceil(),
            _ => strength(unit),
        });
        each.sum::<f32>() * if is_doubled { 2.0 } else { 1.0 }
    }

    /// The expected gain in the best column that the odds allow, and that column.
    pub fn weigh(&self, sketch: &Sketch) -> (f32, usize) {
        let (board, tables) = (self.board, &self.board.rules.tables);
        let printed = |hex: Hex| {
            board
                .stack(hex)
                .iter()
                .map(|unit| strength(unit))
                .sum::<f32>()
        };
        let (ours, theirs): (f32, f32) = (
            sketch
                .attackers
                .iter()
                .map(|(unit, _)| strength(unit))
                .sum(),
            sketch.targets.iter().map(|&hex| printed(hex)).sum(),
        );
        let blow = sketch.support
            + sketch
                .attackers
                .iter()
                .map(|(unit, _)| {
                    if unit.blown_until.is_some() {
                        (strength(unit) / 2.0).ceil()
                    } else {
                        strength(unit)
                    }
                })
                .sum::<f32>();
        let resistance: f32 = sketch
            .targets
            .iter()
            .map(|&hex| self.resistance(sketch, hex))
            .sum();
        let reached = tables
            .columns
            .iter()
            .rposition(|&(attack, defence)| {
                blow * f32::from(defence) >= resistance * f32::from(attack)
            })
            .unwrap_or(0);
        let prize = |hex: Hex| self.prizes.get(&hex).copied().unwrap_or(0.0);
        let is_fight = !sketch.attackers.is_empty();
        let ground = WORTH_OF_GROUND
            + sketch
                .targets
                .iter()
                .map(|&hex| prize(hex))
                .fold(0.0, f32::max)
                * if is_fight { 1.0 } else { 0.5 };
        let bagged: f32 = sketch
            .targets
            .iter()
            .filter(|&&hex| self.is_trapped(self.side.enemy(), hex, &sketch.attackers))
            .map(|&hex| printed(hex))
            .sum();
        let cut_off: f32 = sketch
            .attackers
            .iter()
            .filter(|&&(_, at)| self.is_trapped(self.side, at, &[]))
            .map(|(unit, _)| strength(unit))
            .sum();
        let forfeit = WORTH_OF_GROUND
            + sketch
                .attackers
                .iter()
                .map(|&(_, at)| prize(at))
                .fold(0.0, f32::max)
                * 0.7;
        let smallest = sketch
            .attackers
            .iter()
            .map(|(unit, _)| strength(unit))
            .fold(f32::MAX, f32::min);
        let toll = |force: f32, asked: f32| {
            if board.rules.losses == Losses::Classic {
                force
            } else {
                force.min(asked * 1.2)
            }
        };
        let worth = |result| match result {
            CombatResult::De => toll(theirs, blow).max(bagged) + ground,
            CombatResult::Dr => bagged + ground,
            CombatResult::Ex => theirs + ground - ours.min((theirs * 1.15).max(smallest)),
            CombatResult::Ar => {
                if is_fight {
                    -cut_off - forfeit
                } else {
                    0.0
                }
            }
            CombatResult::Ae => {
                if is_fight {
                    -toll(ours, theirs).max(smallest).max(cut_off) - forfeit
                } else {
                    0.0
                }
            }
        };
        let expected = |column| {
            (1..=6)
                .zip(self.chances)
                .map(|(roll, times)| worth(tables.result(column, roll)) * times as f32 / 36.0)
                .sum::<f32>()
        };
        best((reached.saturating_sub(2)..=reached).map(|column| (expected(column), column)))
            .unwrap_or((0.0, 0))
    }

    /// An attack by units where they stand, in its best column and with no more guns than help it.
    fn refined(&self, mut attack: Attack) -> (f32, Attack) {
        let board = self.board;
        let weigh = |attack: &Attack| {
            let attackers = attack
                .attackers
                .iter()
                .filter_map(|&id| Some((board.unit(id), board.unit(id).at()?)))
                .collect();
            let charger = board
                .round
                .arrival
                .filter(|arrival| arrival.charges)
                .map(|arrival| arrival.unit);
            let support = attack
                .guns
                .iter()
                .chain(&charger)
                .map(|&id| strength(board.unit(id)))
                .sum();
            self.weigh(&Sketch {
                attackers,
                targets: attack.targets.iter().copied().collect(),
                support,
            })
        };
        for gun in attack.guns.clone() {
            let without = Attack {
                guns: &attack.guns - &[gun].into(),
                ..attack.clone()
            };
            if (!without.guns.is_empty() || !without.attackers.is_empty())
                && weigh(&without).0 >= weigh(&attack).0
            {
                attack = without;
            }
        }
        let (gain, column) = weigh(&attack);
        let is_lower = column < board.column(&attack);
        (
            gain,
            Attack {
                column: is_lower.then_some(column),
                ..attack
            },
        )
    }

    /// The attacks that are owed, and the declarations that would put them off until help has come.
    pub fn fights_to_hand(&self, assaults: &[Assault]) -> Vec<(f32, ReactiveDecision)> {
        let (board, mut options) = (self.board, Vec::new());
        let owing = board
            .round
            .owing
            .iter()
            .map(|&id| board.unit(id))
            .filter(|unit| unit.side() == self.side);
        for (unit, target) in owing.flat_map(|unit| board.foes_of(unit).map(move |hex| (unit, hex)))
        {
            let Some((gain, attack)) = board
                .strongest_fight(unit, Some(target))
                .map(|attack| self.refined(attack))
            else {
                continue;
            };
            let help = assaults
                .iter()
                .find(|assault| assault.target == target && assault.gain > LEAST_GAIN);
            options.extend(help.map(|help| (100.0 + help.gain, ReactiveDecision::Build(target))));
            // A fight that is owed will be fought whatever it is worth, so it is only the order that is in question.
            options.push((
                if help.is_some() { 0.01 } else { 50.0 + gain },
                ReactiveDecision::Attack(attack),
            ));
        }
        options
    }

    pub fn bombardments(&self) -> Vec<(f32, ReactiveDecision)> {
        let board = self.board;
        let targets: BTreeSet<Hex> = board
            .roster(self.side.enemy())
            .filter_map(Unit::at)
            .collect();
        let shots = targets.into_iter().filter_map(|hex| {
            let allowed = board
                .activations_left(self.side)
                .map_or(usize::MAX, usize::from);
            let guns: BTreeSet<_> = self.guns_on(hex).take(allowed).map(|gun| gun.id).collect();
            let (gain, attack) = (!guns.is_empty()).then(|| {
                self.refined(Attack {
                    targets: [hex].into(),
                    guns,
                    ..Attack::default()
                })
            })?;
            Some((
                gain * if self.skills.is_veteran { 1.0 } else { 0.3 },
                ReactiveDecision::Attack(attack),
            ))
            .filter(|_| gain > 0.0)
        });
        shots.collect()
    }

    pub fn guns_on(&self, hex: Hex) -> impl Iterator<Item = &'a Unit> {
        let (board, range) = (self.board, u32::from(self.board.rules.tables.gun_range));
        let near = board.roster(self.side).filter(move |gun| {
            gun.kind() == Kind::Artillery && gun.at().is_some_and(|at| at.distance(hex) <= range)
        });
        near.filter(move |gun| board.check_shot(gun, hex).is_ok())
    }
}
