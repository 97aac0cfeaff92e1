//! The computer's Reactive go. It tries its most promising fights and moves on a copy of the
//! position, scores each with the enemy's best replies, and makes the one that can least wait.

mod aftermath;
mod answers;
mod army;
mod assaults;
mod attacks;
mod campaign;
mod choices;
mod exits;
mod exposure;
mod field;
mod fights;
mod ground;
mod group;
mod judge;
mod marches;
mod odds;
mod reach;
mod sectors;
mod setting;
mod skills;
mod target;
mod threats;
mod weights;

pub use self::weights::ReactiveWeights;
use self::{judge::Judge, sectors::sectors, setting::Setting, skills::Skills};
use crate::{
    knowledge::SideView,
    model::{Level, reactive::ReactiveDecision},
    rng::Rng,
    rules::reactive::Board,
};

pub fn go(
    view: &SideView,
    board: &Board,
    level: Level,
    weights: &ReactiveWeights,
    rng: &mut Rng,
) -> ReactiveDecision {
    let setting = Setting::new(view, board, Skills::of(level), weights);
    let decision = sectors(&setting).find_map(|sector| Judge::new(&setting, &sector).decide(rng));
    decision.unwrap_or_else(|| board.least_go())
}
