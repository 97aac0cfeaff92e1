//! The computer's next decision, in the making or made.

use rand::SeedableRng;

use crate::{
    ai::Player,
    app::background::{Job, JobFailed},
    game::Game,
    model::{Decision, Side},
    rng::Rng,
};

#[derive(Default)]
pub struct Opponent {
    job: Option<Job<Decision>>,
    decided: Option<Decision>,
}

impl Opponent {
    /// Starts the decision or looks at how far it has got. A planner that has failed would fail
    /// again, so the side then does the least that it may.
    pub fn think(&mut self, game: &Game, side: Side, player: Player) -> Result<(), JobFailed> {
        match Job::collect(&mut self.job) {
            Some(Ok(decision)) => self.decided = Some(decision),
            Some(Err(failed)) => {
                self.give_up(game, side);
                return Err(failed);
            }
            None if self.job.is_none() && self.decided.is_none() => {
                let view = game.view(side);
                let mut rng = Rng::seed_from_u64(game.computer_seed(side));
                self.job = Some(Job::start(move |progress| {
                    player.think(&view, &mut rng, progress)
                }));
            }
            None => {}
        }
        Ok(())
    }

    pub fn give_up(&mut self, game: &Game, side: Side) {
        self.decided = Some(Player::Idle.decide(&game.view(side), &mut Rng::seed_from_u64(0)));
    }

    /// From 0 to 1, while it is thinking.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::share)
    }

    pub fn take_decision(&mut self) -> Option<Decision> {
        self.decided.take()
    }

    #[cfg(test)]
    pub fn with_job(job: Job<Decision>) -> Self {
        Self {
            job: Some(job),
            decided: None,
        }
    }
}
