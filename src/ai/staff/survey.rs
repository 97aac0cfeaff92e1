//! What the staff makes of a side's view before anyone has a task: the ground and the enemy.

use super::{
    WegoWeights,
    expectations::Expectations,
    figures::Figures,
    front::Front,
    going::Going,
    supply::supply_on_the_ground,
    threats::{Evidence, Threats},
};
use crate::{
    ai::{
        lookups::{shelter, trench_factor, turns_left},
        prizes::{Aim, Prize, prizes},
        skills::Skills,
    },
    knowledge::SideView,
    model::{Feature, Flood, Grid, Hex, Points, Supply},
    planning::Router,
};

/// An enemy that is this many hexes away is as good as any further.
const MOST_CLEARANCE: u32 = 9;

pub struct Survey<'a> {
    pub view: &'a SideView,
    pub weights: &'a WegoWeights,
    pub skills: Skills,
    pub router: Router<'a>,
    pub going: Going,
    pub expectations: Expectations,
    pub typical: Figures,
    pub threats: Threats,
    pub prizes: Vec<Prize>,
    pub front: Front,
    pub pressure: Grid<f32>,
    /// The hexes where any enemy would be seen.
    pub is_searched: Grid<bool>,
    /// The hexes to the nearest enemy that is seen or suspected.
    pub clearance: Grid<u32>,
    pub hindrance: Grid<u32>,
    /// It is less, so that a formation keeps to its way and does not turn back at each sighting.
    pub hindrance_under_intent: Grid<u32>,
    pub supply: Grid<Supply>,
    /// What the ground of each hex, and any fort of ours in it, multiply our defence by.
    pub shelter: Grid<f32>,
    /// The attack of our fighting troops in each hex as the turn begins.
    pub our_attack: Grid<f32>,
    /// The defence of all our units there, with their trenches.
    pub our_defence: Grid<f32>,
    /// The size of all our units there, and whether any is a gun or an Hq.
    pub our_load: Grid<Points>,
    pub has_followers: Grid<bool>,
}

impl<'a> Survey<'a> {
    pub fn new(view: &'a SideView, weights: &'a WegoWeights, skills: Skills) -> Self {
        let terrain = &view.setup.map.terrain;
        let router = Router::new(view);
        let going = Going::new(view.ground());
        let typical = Figures::typical(view);
        let is_searched = searched_ground(view);
        let evidence = Evidence {
            view,
            weights,
            going: &going,
            typical,
            is_searched: &is_searched,
        };
        let threats = Threats::new(&evidence);
        let prizes = prizes(view);
        let mut our_load = terrain.filled(Points(0));
        let mut has_followers = terrain.filled(false);
        let mut our_defence = terrain.filled(0.0);
        let mut our_attack = terrain.filled(0.0);
        for (unit, at) in view.on_map() {
            our_load[at] = our_load[at] + unit.profile.size;
            has_followers[at] |= !unit.kind().has_zoc();
            let figures = Figures::of(unit, &view.setup.tables);
            our_defence[at] += figures.defence * trench_factor(unit, &view.setup.tables) as f32;
            if unit.kind().has_zoc() {
                our_attack[at] += figures.attack;
            }
        }
        let mut survey = Self {
            view,
            weights,
            skills,
            expectations: Expectations::new(&view.setup),
            typical,
            front: Front::new(view, &threats, &prizes),
            pressure: Grid::default(),
            clearance: Grid::default(),
            hindrance: threats.hindrance(&evidence, 1.0),
            hindrance_under_intent: threats.hindrance(&evidence, weights.delay_under_intent),
            supply: supply_on_the_ground(view, &router, |hex| our_load[hex].0 > 0),
            shelter: Grid::from_fn(terrain.width(), terrain.height(), |hex| shelter(view, hex)),
            our_attack,
            our_defence,
            our_load,
            has_followers,
            router,
            going,
            threats,
            prizes,
            is_searched,
        };
        survey.pressure = survey.pressure_on_the_front();
        survey.clearance = survey.hexes_from_the_enemy();
        survey
    }

    fn hexes_from_the_enemy(&self) -> Grid<u32> {
        let terrain = &self.view.setup.map.terrain;
        let believed = self.threats.stacks.iter().map(|stack| stack.at);
        let suspect = self
            .prizes
            .iter()
            .filter(|prize| self.suspects_a_garrison(prize));
        let enemies = believed.chain(suspect.map(|prize| prize.at));
        let distances = Flood::spread(terrain, enemies, MOST_CLEARANCE, |_, _| Some(1), |_| false);
        Grid::from_fn(terrain.width(), terrain.height(), |hex| {
            distances.cost(hex).unwrap_or(MOST_CLEARANCE)
        })
    }

    /// What the enemy holds may have a garrison until it has been searched, and so may what nobody
    /// held once he has had a turn to get there.
    pub fn suspects_a_garrison(&self, prize: &Prize) -> bool {
        let may_be_theirs = match prize.holder {
            Some(holder) => holder != self.view.side,
            None => self.view.turn > 1,
        };
        may_be_theirs && prize.aim != Aim::Exit && !self.is_searched[prize.at]
    }

    /// The share of an objective's points that holding it now is worth: all only at the end.
    pub fn finality(&self) -> f32 {
        let early = self.weights.early_worth.min(1.0);
        early + (1.0 - early) / turns_left(self.view)
    }

    /// What a victory point of strength is worth, since it can also fight in the turns to come.
    pub fn worth_of_strength(&self) -> f32 {
        1.0 + self.weights.strength_later * (1.0 - 1.0 / turns_left(self.view))
    }

    /// The hexes to the nearest enemy that is seen or suspected, going round rivers and water.
    pub fn clearance_by_land(&self, hex: Hex) -> u32 {
        let by_land = self.front.distance(hex).unwrap_or(MOST_CLEARANCE);
        self.clearance[hex].max(by_land)
    }

    pub fn is_safe_to_march(&self, hex: Hex) -> bool {
        self.clearance[hex] as f32 >= self.weights.hexes_for_a_column
            && !self.router.is_dangerous(hex)
    }

    pub fn is_mined(&self, hex: Hex) -> bool {
        self.router.is_dangerous(hex)
            && self
                .view
                .ground()
                .has(Feature::Mines(hex, self.view.side.enemy()))
    }
}

/// Cover hides troops from all but the next hex.
fn searched_ground(view: &SideView) -> Grid<bool> {
    let ground = view.ground();
    let mut searched = view.sight();
    if !view.setup.fog {
        return searched;
    }
    for hex in ground.map.terrain.hexes() {
        searched[hex] &= !ground.terrain(hex).is_some_and(|row| row.cover);
    }
    for (_, at) in view.on_map() {
        for hex in ground.map.terrain.within(at, 1) {
            searched[hex] = true;
        }
    }
    searched
}
