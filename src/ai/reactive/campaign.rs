//! Dividing the army among the places to take and to keep, and what a march towards each is worth.
//!
//! Strength counts by its square, so a contested place gets enough to win it or gets nothing. That
//! is what makes a main effort.

use super::{
    field::Field,
    ground::Cell,
    group::{Group, Slot},
    setting::When,
};
use crate::{
    ai::{
        lookups::OBJECTIVE_SWING,
        ranking::{best, sort_highest_first},
    },
    model::Side,
};

/// The most places that a sector thinks about, since each costs a search of the whole map.
const MOST_TASKS: usize = 14;
/// The most units that are sent to a task in one step.
const LARGEST_DETACHMENT: usize = 10;
/// With no place to take, this many enemy stacks are picked out to be attacked.
const MOST_HUNTS: usize = 6;
/// The turns of march that are counted from a hex with no way to a task: worse than any real way.
const TURNS_IF_UNREACHABLE: f32 = 99.0;
/// The strength that a place needs when there is no enemy near it.
const LEAST_NEED: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Take {
        is_neutral: bool,
    },
    Keep,
    /// Each point of strength that leaves there scores the task's worth.
    Leave,
}

struct Task {
    cell: Cell,
    aim: Aim,
    worth: f32,
    /// The strength that would give an even chance.
    need: f32,
    sent: f32,
    /// The MP to it from every cell.
    ways: Vec<u32>,
}

impl Task {
    fn new(cell: Cell, aim: Aim, worth: f32) -> Self {
        Self {
            cell,
            aim,
            worth,
            need: LEAST_NEED,
            sent: 0.0,
            ways: Vec::new(),
        }
    }

    /// What sending this much more strength would gain.
    fn gain(&self, more: f32) -> f32 {
        if self.aim == Aim::Leave {
            return self.worth * more;
        }
        let chance = |sent: f32| sent * sent / (sent * sent + self.need * self.need);
        self.worth * (chance(self.sent + more) - chance(self.sent))
    }
}

/// A unit that could get to a task in time.
#[derive(Clone, Copy)]
struct Volunteer {
    slot: Slot,
    turns: f32,
    /// Its strength, counted less for the march.
    presence: f32,
}

/// A unit's part in a task.
#[derive(Clone, Copy)]
struct Duty {
    task: usize,
    /// Its share of the task's gain.
    stake: f32,
    /// What each MP nearer is worth, down to `near_enough`.
    pull: f32,
    near_enough: f32,
    furthest: f32,
}

pub struct Campaign {
    tasks: Vec<Task>,
    duties: Vec<Option<Duty>>,
}

impl Campaign {
    pub fn new(field: &Field) -> Self {
        let side = field.setting.side;
        let mut campaign = Self {
            tasks: Vec::new(),
            duties: vec![None; field.armies[side].brigades.len()],
        };
        // On the last turn a place is taken or it is not, and nothing is gained by coming nearer.
        if field.setting.turns_left > 1.0 {
            campaign.tasks = tasks(field);
            campaign.reckon_with_the_enemy(field);
            campaign.allot(field);
        }
        campaign
    }

    /// Less than nothing, by the march that a unit would still have from a hex.
    pub fn merit(&self, slot: Slot, cell: Cell) -> f32 {
        let Some(duty) = &self.duties[slot] else {
            return 0.0;
        };
        let mp = self.tasks[duty.task].ways[cell] as f32;
        -duty.pull * mp.clamp(duty.near_enough, duty.furthest)
    }

    /// What a unit's task would lose if the unit left the map.
    pub fn worth_of_staying(&self, slot: Slot) -> f32 {
        match &self.duties[slot] {
            Some(duty) if self.tasks[duty.task].aim != Aim::Leave => duty.stake,
            Some(_) | None => 0.0,
        }
    }

    fn reckon_with_the_enemy(&mut self, field: &Field) {
        let weights = field.setting.weights;
        let enemy = field.setting.side.enemy();
        let delays = delays(field, enemy);
        let starts = field.armies[enemy].starts();
        let mut presences: Vec<Vec<Volunteer>> = Vec::new();
        let mut claims = [0.0; Group::MOST_UNITS];
        for task in &self.tasks {
            let ways = field.ground.ways_to(task.cell, &delays, &starts);
            let rivals = volunteers(field, enemy, &ways, weights.their_distance);
            for rival in &rivals {
                claims[rival.slot] += rival.presence;
            }
            presences.push(rivals);
        }
        for (task, rivals) in self.tasks.iter_mut().zip(presences) {
            // An enemy cannot go to all the places that he could go to.
            let each = rivals.iter().map(|rival| {
                let most =
                    weights.their_ubiquity * field.armies[enemy].brigades[rival.slot].strength;
                rival.presence * (most / claims[rival.slot]).min(1.0)
            });
            let mut opposition: f32 = each.sum();
            if field.holds(enemy, task.cell) {
                opposition += weights.garrison * field.defence_of(enemy, task.cell, When::Next);
            }
            let risk = opposition / (opposition + weights.even_risk);
            match task.aim {
                Aim::Keep => {
                    task.worth *= OBJECTIVE_SWING * risk * weights.keeping;
                    task.need += weights.odds_to_keep * opposition;
                }
                Aim::Take { is_neutral } => {
                    task.worth *= if is_neutral {
                        1.0 + risk
                    } else {
                        OBJECTIVE_SWING
                    };
                    task.need += weights.odds_to_take * opposition;
                }
                Aim::Leave => {}
            }
        }
    }

    /// Again and again, sends the detachment that gains most for its strength.
    fn allot(&mut self, field: &Field) {
        let side = field.setting.side;
        let delays = delays(field, side);
        let starts = field.armies[side].starts();
        let mut queues = Vec::new();
        for task in &mut self.tasks {
            task.ways = field.ground.ways_to(task.cell, &delays, &starts);
            let mut queue = volunteers(field, side, &task.ways, field.setting.weights.our_distance);
            if matches!(task.aim, Aim::Take { .. }) && field.holds(side.enemy(), task.cell) {
                queue.retain(|volunteer| !field.armies[side].shaken.has(volunteer.slot));
            }
            queue.sort_by(|one, other| one.turns.total_cmp(&other.turns));
            queues.push(queue);
        }
        loop {
            let bids = queues.iter().enumerate().filter_map(|(task, queue)| {
                let (rate, count) = self.best_detachment(field, task, queue)?;
                Some((rate, (task, count)))
            });
            let Some((rate, (task, count))) = best(bids) else {
                return;
            };
            for &volunteer in &queues[task][..count] {
                self.send(field, task, volunteer, rate);
            }
            for queue in &mut queues {
                queue.retain(|volunteer| self.duties[volunteer.slot].is_none());
            }
        }
    }

    /// The gain for each point of strength, and how many of the nearest units give it.
    fn best_detachment(
        &self,
        field: &Field,
        task: usize,
        queue: &[Volunteer],
    ) -> Option<(f32, usize)> {
        let army = &field.armies[field.setting.side];
        let mut presence = 0.0;
        let mut strength = 0.0;
        let nearest = queue.iter().take(LARGEST_DETACHMENT).enumerate();
        best(nearest.map(|(index, volunteer)| {
            presence += volunteer.presence;
            strength += army.brigades[volunteer.slot].strength.max(1.0);
            let haste = 1.0 + field.setting.weights.nearest_first * volunteer.turns;
            (
                self.tasks[task].gain(presence) / strength / haste,
                index + 1,
            )
        }))
    }

    fn send(&mut self, field: &Field, task: usize, volunteer: Volunteer, rate: f32) {
        let setting = field.setting;
        let weights = setting.weights;
        let brigade = &field.armies[setting.side].brigades[volunteer.slot];
        let stake = rate * brigade.strength;
        let turns_to_spare = (setting.turns_left - 1.0 - volunteer.turns).max(0.0);
        let steady = weights.march * brigade.strength * (1.0 + weights.drive * setting.need);
        let by_turn = steady + weights.haste * stake / (1.0 + turns_to_spare);
        let mp = brigade.mp.max(1) as f32;
        let near_enough = match self.tasks[task].aim {
            Aim::Keep => weights.near_enough * mp,
            Aim::Take { .. } | Aim::Leave => 0.0,
        };
        self.tasks[task].sent += volunteer.presence;
        self.duties[volunteer.slot] = Some(Duty {
            task,
            stake,
            pull: by_turn / mp,
            near_enough,
            furthest: near_enough + TURNS_IF_UNREACHABLE * mp,
        });
    }
}

/// The tasks that are worth most for their distance from the sector's troops.
fn tasks(field: &Field) -> Vec<Task> {
    let setting = field.setting;
    let side = setting.side;
    let mut tasks = Vec::new();
    for place in &setting.places {
        let aim = match field.spots[place.cell].holder.or(place.holder) {
            Some(holder) if holder == side => Aim::Keep,
            holder => Aim::Take {
                is_neutral: holder.is_none(),
            },
        };
        tasks.push(Task::new(place.cell, aim, place.worth));
    }
    let remoteness = |cell: Cell| {
        let brigades = field.armies[side].brigades.iter();
        let distances = brigades.map(|brigade| field.ground.distance(brigade.start, cell));
        distances.min().unwrap_or(0)
    };
    for exit in &setting.board.setup.sides[side].exits {
        let cells = exit.at.iter().map(|&hex| field.ground.cell(hex));
        if let Some(cell) = cells.min_by_key(|&cell| remoteness(cell))
            && exit.points > 0
        {
            tasks.push(Task::new(cell, Aim::Leave, exit.points.into()));
        }
    }
    let has_enough = !tasks.is_empty() && setting.need == 0.0;
    if !has_enough && tasks.iter().all(|task| task.aim == Aim::Keep) {
        let stacks: Vec<Cell> = field.stacks(side.enemy()).collect();
        let aim = Aim::Take { is_neutral: false };
        for &cell in stacks.iter().step_by(stacks.len() / MOST_HUNTS + 1) {
            tasks.push(Task::new(cell, aim, setting.weights.hunt));
        }
    }
    let mut ranked: Vec<(f32, Task)> = Vec::new();
    for task in tasks {
        let worth = task.gain(field.armies[side].printed(field.armies[side].status.on_map) + 1.0);
        ranked.push((worth / (2 + remoteness(task.cell)) as f32, task));
    }
    sort_highest_first(&mut ranked);
    ranked.truncate(MOST_TASKS);
    ranked.into_iter().map(|(_, task)| task).collect()
}

/// The MP that each cell is taken to add to a side's march, for the enemy in it or beside it.
fn delays(field: &Field, side: Side) -> Vec<u8> {
    let delay = field.setting.weights.delay_by_the_enemy.round() as u8;
    let cells = 0..field.ground.cells();
    cells
        .map(|cell| if field.is_safe(side, cell) { 0 } else { delay })
        .collect()
}

/// A side's units that could get somewhere before the game ends. `fading` is how much less one
/// counts for with distance.
fn volunteers(field: &Field, side: Side, ways: &[u32], fading: f32) -> Vec<Volunteer> {
    let setting = field.setting;
    let army = &field.armies[side];
    let mut volunteers = Vec::new();
    for (slot, brigade) in army.brigades.iter().enumerate() {
        let turns = ways[brigade.start] as f32 / brigade.mp.max(1) as f32;
        let has_a_move = army.status.fresh.has(slot) && setting.can_act(side, When::Now);
        let moves = setting.turns_left - f32::from(!has_a_move);
        let is_stuck = army.fixed.has(slot) && turns > 0.0;
        if turns <= moves && !is_stuck {
            // A march matters less while there is time for it.
            let share_of_time = turns / moves.max(1.0).sqrt();
            volunteers.push(Volunteer {
                slot,
                turns,
                presence: brigade.strength / (1.0 + fading * share_of_time * share_of_time),
            });
        }
    }
    volunteers
}
