//! Building fights up: who should move where against each enemy stack.

use super::{
    assessment::{Assessment, strength},
    fights::Sketch,
};
use crate::{
    ai::tasks::best,
    model::{Hex, Kind, Unit, reactive::ReactiveDecision},
};

/// In victory points: using a unit up, and each point of another enemy that it must then fight.
const COST_OF_A_MOVE: f32 = 0.06;
const COST_OF_ENTANGLEMENT: f32 = 0.25;
/// The share of what a unit gains or loses by its new place that counts in an assault.
const WEIGHT_OF_PLACE: f32 = 0.74;

/// Units to be moved up against a hex, and what that adds to any fight that is owed there already.
pub struct Assault<'a> {
    pub target: Hex,
    pub gain: f32,
    pub moves: Vec<(&'a Unit, Hex)>,
}

impl<'a> Assessment<'a> {
    pub fn assaults(&self) -> Vec<Assault<'a>> {
        let board = self.board;
        let mut targets: Vec<Hex> = board
            .roster(self.side.enemy())
            .filter_map(Unit::at)
            .filter(|_| !board.is_night())
            .collect();
        targets.sort();
        targets.dedup();
        let closing = self
            .movers
            .iter()
            .filter(|(unit, _)| unit.kind() != Kind::Artillery)
            .flat_map(|(unit, hexes)| hexes.iter().map(|&hex| (*unit, hex)));
        let closing: Vec<_> = closing
            .filter(|&(_, hex)| board.in_enemy_zoc(self.side, hex))
            .collect();
        targets
            .into_iter()
            .filter_map(|target| self.assault_on(target, &closing))
            .collect()
    }

    /// Adds the most useful unit again and again, and keeps the best stage. It goes on through a loss, since a trap
    /// takes two.
    fn assault_on(&self, target: Hex, closing: &[(&'a Unit, Hex)]) -> Option<Assault<'a>> {
        let board = self.board;
        let ring: Vec<Hex> = board.touching(target).collect();
        let mut steps: Vec<_> = closing
            .iter()
            .filter(|(_, hex)| ring.contains(hex))
            .map(|&(unit, hex)| (unit, hex, self.cost_of_closing(unit, hex, target)))
            .collect();
        if steps.is_empty() {
            return None;
        }
        let present = ring
            .iter()
            .flat_map(|&hex| board.stack(hex).iter().map(move |unit| (*unit, hex)));
        let attackers: Vec<_> = present
            .filter(|(unit, _)| {
                unit.side() == self.side && !board.round.attacked.contains(&unit.id)
            })
            .collect();
        let mut sketch = Sketch {
            attackers,
            targets: vec![target],
            support: self.guns_on(target).map(strength).sum(),
        };
        let (there, so_far) = (
            sketch.attackers.len(),
            if sketch.attackers.is_empty() {
                0.0
            } else {
                self.weigh(&sketch).0
            },
        );
        let most = board
            .activations_left(self.side)
            .map_or(usize::MAX, usize::from)
            .min(if self.skills.is_veteran {
                4
            } else {
                2 + usize::from(self.skills.is_trained)
            });
        let (mut stages, mut spent) = (Vec::new(), 0.0);
        for _ in 0..most {
            let tried = steps.iter().map(|&step @ (unit, hex, cost)| {
                sketch.attackers.push((unit, hex));
                let gain = self.weigh(&sketch).0;
                sketch.attackers.pop();
                (gain - cost + 0.02 * strength(unit), (gain, step))
            });
            let Some((_, (gain, (unit, hex, cost)))) = best(tried) else {
                break;
            };
            sketch.attackers.push((unit, hex));
            spent += cost;
            stages.push((gain - so_far - spent, sketch.attackers.len()));
            let is_full = sketch.attackers[there..]
                .iter()
                .filter(|(_, at)| *at == hex)
                .count()
                >= board.room(hex);
            steps.retain(|&(other, at, _)| other.id != unit.id && !(is_full && at == hex));
        }
        let (gain, count) = best(stages)?;
        Some(Assault {
            target,
            gain,
            moves: sketch.attackers[there..count].to_vec(),
        })
    }

    /// What a unit risks by going to a hex: its place, and having to fight others beside the target.
    fn cost_of_closing(&self, unit: &Unit, hex: Hex, target: Hex) -> f32 {
        let board = self.board;
        let is_seen_to = |foe: Hex| {
            board.round.struck.contains(&(self.side, foe))
                || board.in_enemy_zoc(self.side.enemy(), foe)
        };
        let others = board.touching(hex).filter(|&foe| {
            foe != target && board.holder(foe) == Some(self.side.enemy()) && !is_seen_to(foe)
        });
        let entangled: f32 = others
            .flat_map(|foe| board.stack(foe))
            .map(|foe| strength(foe))
            .sum();
        COST_OF_A_MOVE + COST_OF_ENTANGLEMENT * entangled
            - WEIGHT_OF_PLACE * self.gain_by_moving(unit, hex).min(0.3)
    }

    /// The strongest goes first, since it may have to fight alone. Cavalry that is alone charges if it can.
    pub fn first_move(&self, assault: &Assault) -> Option<ReactiveDecision> {
        let (_, &(unit, hex)) = best(assault.moves.iter().map(|step| {
            (
                if step.0.kind() == Kind::Cavalry {
                    0.0
                } else {
                    strength(step.0)
                },
                step,
            )
        }))?;
        let charge = (unit.kind() == Kind::Cavalry && assault.moves.len() == 1)
            .then(|| self.board.moves(unit, false, true).remove(&hex))
            .flatten();
        charge
            .or_else(|| self.move_to(unit, hex))
            .map(ReactiveDecision::Move)
    }
}
