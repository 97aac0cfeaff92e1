//! The decisions worth a thought, each with its priority: the victory points that it promises, and
//! more for the kinds that should come first. Some may be illegal.

use std::collections::BTreeSet;

use super::{assaults::Assault, assessment::Assessment};
use crate::{
    model::{
        Hex, Unit,
        reactive::{Attack, Move, ReactiveDecision},
    },
    rules::reactive::{Ask, Question},
};

/// An assault that promises fewer victory points is not made.
const LEAST_ASSAULT_GAIN: f32 = 0.22;
/// Only a veteran sees an assault that promises less than this.
const OBVIOUS_GAIN: f32 = 0.8;
/// The share of the enemy's reply that is held against an assault.
const FEAR_IN_ATTACK: f32 = 0.3;
/// The share of a bombardment's gain that is seen by all but a veteran.
const NOVICES_FAITH_IN_GUNS: f32 = 0.3;

/// Putting a fight off comes before everything, since help cannot join it once it is fought.
const PRIORITY_OF_BUILDING: f32 = 100.0;
/// An owed fight is fought whatever it is worth, so its gain only sets the order among such fights.
const PRIORITY_OF_AN_OWED_FIGHT: f32 = 50.0;
/// A chance to attack may pass, so it comes before a quiet move that gains as much.
const PRIORITY_OF_AN_ASSAULT: f32 = 1.0;
/// A shaken unit that lingers in contact is attacked, and an exit may be barred.
const PRIORITY_OF_DEPARTING: f32 = 1.0;
/// Guns unlimber where they stand once no move is worth making.
const PRIORITY_OF_UNLIMBERING: f32 = 0.02;
/// A fight that help is coming to is fought at once only if it cannot be put off.
const PRIORITY_OF_A_PREMATURE_FIGHT: f32 = 0.01;
/// Whatever gains anything comes before doing nothing.
const PRIORITY_OF_DOING_NOTHING: f32 = 0.0;

type Options = Vec<(f32, ReactiveDecision)>;

impl<'a> Assessment<'a> {
    /// The answers to a question that a fight has raised.
    pub fn answers(&self, question: Question) -> Options {
        let mut answers = Vec::new();
        match question.ask {
            Ask::Losses { .. } => answers.push((0.0, question.suggestion)),
            Ask::Retreat { options, .. } => {
                for (id, to) in options {
                    let unit = self.board.unit(id);
                    let merit = self.merit(unit, to) - self.added_danger(&[(unit, to)]);
                    answers.push((merit, ReactiveDecision::Retreat { unit: id, to }));
                }
            }
            Ask::Advance { options, .. } => {
                for (id, to) in options {
                    let unit = self.board.unit(id);
                    let gain = self.gain_by_moving(unit, to) - self.added_danger(&[(unit, to)]);
                    answers.push((gain, ReactiveDecision::Advance { unit: id, to }));
                }
                answers.push((PRIORITY_OF_DOING_NOTHING, ReactiveDecision::Stay));
            }
        }
        answers
    }

    /// The goes that could be taken when no question is open.
    pub fn options(&self) -> Options {
        let assaults = self.promising_assaults();
        let mut options = self.owed_fights(&assaults);
        if !self.board.due(self.side).is_empty() {
            return options;
        }
        for assault in &assaults {
            if let Some(first_move) = self.first_move(assault) {
                let priority = assault.gain + PRIORITY_OF_AN_ASSAULT;
                options.push((priority, ReactiveDecision::Move(first_move)));
            }
        }
        for (gain, order) in self.exits().into_iter().chain(self.disengagements()) {
            options.push((gain + PRIORITY_OF_DEPARTING, ReactiveDecision::Move(order)));
        }
        options.extend(self.bombardments());
        if let Some((gain, deployment)) = self.best_deployment() {
            options.push((gain, ReactiveDecision::Move(deployment)));
        }
        options.extend(self.unlimberings());
        options.push((PRIORITY_OF_DOING_NOTHING, ReactiveDecision::Done));
        options
    }

    /// Those that this commander notices, and that are still worth making after the enemy's reply.
    fn promising_assaults(&self) -> Vec<Assault<'a>> {
        let least_noticed = if self.skills.is_veteran {
            LEAST_ASSAULT_GAIN
        } else {
            OBVIOUS_GAIN
        };
        let mut assaults = self.assaults();
        assaults.retain(|assault| assault.gain > least_noticed);
        for assault in &mut assaults {
            assault.gain -= FEAR_IN_ATTACK * self.added_danger(&assault.moves);
        }
        assaults.retain(|assault| assault.gain > LEAST_ASSAULT_GAIN);
        assaults
    }

    /// The attacks that are owed, and the declarations that would put them off until help has come.
    fn owed_fights(&self, assaults: &[Assault]) -> Options {
        let board = self.board;
        let mut options = Vec::new();
        for &id in board.round.owing.iter().filter(|id| id.side() == self.side) {
            let unit = board.unit(id);
            for target in board.foes_of(unit) {
                let Some(strongest) = board.strongest_fight(unit, Some(target)) else {
                    continue;
                };
                let (gain, attack) = self.refined(strongest);
                let attack = ReactiveDecision::Attack(attack);
                match assaults.iter().find(|assault| assault.target == target) {
                    Some(help) => {
                        let build = ReactiveDecision::Build(target);
                        options.push((PRIORITY_OF_BUILDING + help.gain, build));
                        options.push((PRIORITY_OF_A_PREMATURE_FIGHT, attack));
                    }
                    None => options.push((PRIORITY_OF_AN_OWED_FIGHT + gain, attack)),
                }
            }
        }
        options
    }

    fn bombardments(&self) -> Options {
        let faith = if self.skills.is_veteran {
            1.0
        } else {
            NOVICES_FAITH_IN_GUNS
        };
        let enemies = self.board.roster(self.side.enemy());
        let targets: BTreeSet<Hex> = enemies.filter_map(Unit::at).collect();
        let mut options = Vec::new();
        for target in targets {
            let guns = self.guns_on(target).take(self.activations_left());
            let guns: BTreeSet<_> = guns.map(|gun| gun.id).collect();
            if guns.is_empty() {
                continue;
            }
            let (gain, attack) = self.refined(Attack {
                targets: [target].into(),
                guns,
                ..Attack::default()
            });
            if gain > 0.0 {
                options.push((gain * faith, ReactiveDecision::Attack(attack)));
            }
        }
        options
    }

    /// For limbered guns that have the enemy near.
    fn unlimberings(&self) -> Options {
        let mut options = Vec::new();
        for mover in &self.movers {
            let gun = mover.unit;
            if gun.limbered && gun.at().is_some_and(|at| self.is_enemy_near(at)) {
                let unlimber = Move {
                    unlimber: true,
                    ..Move::along(gun.id, Vec::new())
                };
                options.push((PRIORITY_OF_UNLIMBERING, ReactiveDecision::Move(unlimber)));
            }
        }
        options
    }
}
