//! Where units stand when they are not attacking.

use super::assessment::{Assessment, bearing, strength};
use crate::{
    ai::tasks::best,
    model::{
        Hex, Kind, Unit,
        reactive::{Move, ReactiveDecision},
    },
};

/// With foresight: the hexes tried for a unit, and how much worse than its own they may seem at first.
const HEXES_COMPARED: usize = 5;
const SLACK: f32 = 0.15;
/// A move that gains fewer victory points is not made.
const LEAST_GAIN: f32 = 0.03;
/// The share of an objective's worth that standing on it secures.
const HOLD_ON_A_PRIZE: f32 = 0.55;
/// For each point of strength, in victory points.
const TURN_OF_MARCH: f32 = 0.13;
const TARGET_IN_RANGE: f32 = 0.074;
/// Against the enemy's presence: a stack's own strength, and that of its friends around.
const WEIGHT_OF_OWN_STRENGTH: f32 = 1.5;
const WEIGHT_OF_HELP: f32 = 0.34;

/// The share of the danger that each covered side takes away.
const FLANK_COVER: f32 = 0.16;

impl Assessment<'_> {
    /// The move that does most good while keeping out of contact, and any guns that should unlimber.
    pub fn deployments(&self) -> Vec<(f32, ReactiveDecision)> {
        let board = self.board;
        let chosen = self.movers.iter().filter_map(|(unit, hexes)| {
            let here = unit.at().map(|at| self.merit(unit, at));
            let open = hexes
                .iter()
                .filter(|&&hex| !board.in_enemy_zoc(self.side, hex));
            let mut gains: Vec<(f32, Hex)> = open
                .map(|&hex| (self.merit(unit, hex) - here.unwrap_or(-9.0), hex))
                .collect();
            gains.sort_by(|one, other| other.0.total_cmp(&one.0));
            Some((
                gains.first()?.0.min(here.map_or(0.5, |_| f32::MAX)),
                *unit,
                gains,
            ))
        });
        let mut chosen: Vec<_> = chosen.collect();
        chosen.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (width, least) = if self.foresight.is_some() {
            (HEXES_COMPARED, -SLACK)
        } else {
            (1, 0.0)
        };
        let moves = chosen
            .into_iter()
            .filter(|&(gain, ..)| gain > least)
            .filter_map(|(rank, unit, gains)| {
                let (gain, hex) = best(
                    gains
                        .into_iter()
                        .take(width)
                        .map(|(gain, hex)| (gain - self.added_danger(&[(unit, hex)]), hex)),
                )?;
                Some((if unit.at().is_some() { gain } else { rank }, unit, hex))
                    .filter(|&(gain, ..)| gain > LEAST_GAIN)
            });
        let moves = moves
            .filter_map(|(gain, unit, hex)| {
                Some((gain, ReactiveDecision::Move(self.move_to(unit, hex)?)))
            })
            .take(1);
        let idle_guns = self.movers.iter().filter(|(unit, _)| {
            unit.limbered
                && unit
                    .at()
                    .is_some_and(|at| self.presence[self.side.enemy()][at] > 0.0)
        });
        moves
            .chain(idle_guns.map(|(gun, _)| {
                (
                    0.02,
                    ReactiveDecision::Move(Move {
                        unlimber: true,
                        ..Move::along(gun.id, Vec::new())
                    }),
                )
            }))
            .collect()
    }

    /// Guns stay limbered, and so go further next time, until the enemy is near.
    pub fn move_to(&self, unit: &Unit, hex: Hex) -> Option<Move> {
        let is_gun = unit.kind() == Kind::Artillery;
        let path = self
            .board
            .reach(unit, is_gun)?
            .path_to(hex)?
            .split_off(usize::from(unit.at().is_some()));
        let unlimber = is_gun && self.presence[self.side.enemy()][hex] > 0.0;
        Some(Move {
            limber: is_gun && !unit.limbered,
            unlimber,
            ..Move::along(unit.id, path)
        })
    }

    pub fn gain_by_moving(&self, unit: &Unit, to: Hex) -> f32 {
        unit.at()
            .map_or(0.0, |at| self.merit(unit, to) - self.merit(unit, at))
    }

    /// How good a hex is for a unit, in victory points.
    pub fn merit(&self, unit: &Unit, hex: Hex) -> f32 {
        let (board, own) = (self.board, strength(unit));
        let friends_in = |hex: Hex| {
            board
                .stack(hex)
                .iter()
                .filter(|other| other.side() == self.side && other.id != unit.id)
                .map(|other| strength(other))
                .sum::<f32>()
        };
        let (stacked, foes) = (friends_in(hex), self.presence[self.side.enemy()][hex]);
        let mut merit = 0.0;
        if let Some(prize) = self.prizes.get(&hex).filter(|_| stacked == 0.0) {
            let is_safe = foes == 0.0
                && self
                    .tasks
                    .iter()
                    .any(|(task, _)| task.at == hex && task.is_ours);
            merit += prize * if is_safe { 0.03 } else { HOLD_ON_A_PRIZE };
        }
        if let Some(&task) = self.task_of.get(&unit.id) {
            let turns = self.turns_to(task, unit, hex).unwrap_or(99.0);
            merit -= own
                * TURN_OF_MARCH
                * if self.tasks[task].0.is_ours {
                    (turns - 0.35).max(0.0)
                } else {
                    turns
                };
        }
        if foes == 0.0 || (self.turns_left <= 1.0 && board.round.done[self.side.enemy()]) {
            return merit;
        }
        if unit.kind() == Kind::Artillery {
            let mut near = hex.within(board.rules.tables.gun_range.into());
            merit += own
                * TARGET_IN_RANGE
                * f32::from(near.any(|foe| board.holder(foe) == Some(self.side.enemy())));
        }
        if !self.skills.is_trained {
            return merit;
        }
        let help = (self.presence[self.side][hex]
            - unit.at().map_or(0.0, |at| own * bearing(at.distance(hex))))
        .max(0.0);
        // A unit is lost when it is beaten with no way back, and friends on its flanks keep that open.
        let flanks = board
            .touching(hex)
            .filter(|&next| {
                friends_in(next) > 0.0
                    || board
                        .touching(next)
                        .any(|far| far != hex && friends_in(far) > 0.0)
            })
            .count();
        let exposure = self.wariness
            * (1.0
                - if self.skills.is_veteran {
                    FLANK_COVER
                } else {
                    FLANK_COVER / 2.0
                } * flanks as f32);
        let firmness = (own + stacked) * if self.doubles(hex) { 2.0 } else { 1.0 };
        let beaten = foes / (foes + WEIGHT_OF_OWN_STRENGTH * firmness + WEIGHT_OF_HELP * help);
        merit - own * beaten * beaten * exposure
    }
}
