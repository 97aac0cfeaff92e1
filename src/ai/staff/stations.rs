//! Giving each unit its own hex on a line, so that no gap is left between them.

use std::collections::BTreeMap;

use super::{figures::Figures, survey::Survey, task::Task};
use crate::{
    ai::ranking::best,
    model::{Hex, Points, Unit, UnitId},
};

/// A unit and its zone of control cover this many hexes of a line.
pub const FRONTAGE: usize = 3;

/// What a station is chosen by, each against one multiple of shelter.
const EACH_HEX_ALONG: f32 = 0.3;
const OFF_THE_LINE: f32 = 0.2;
const SHARED: f32 = 0.6;
const ALREADY_THERE: f32 = 0.1;
const DUG_IN_THERE: f32 = 3.0;
const AN_OBJECTIVE: f32 = 1.5;
/// It outweighs any ground, but not trenches.
const OPENS_A_GAP: f32 = 2.5;

/// The station of each of a task's troops. One hex is held all round.
pub fn stations(survey: &Survey, task: &Task, troops: &[(&Unit, Hex)]) -> BTreeMap<UnitId, Hex> {
    let mut posting = Posting {
        survey,
        stations: BTreeMap::new(),
        loads: BTreeMap::new(),
    };
    match task.hexes[..] {
        [centre] => posting.all_round(centre, troops),
        _ => posting.along(&task.hexes, troops),
    }
    posting.stations
}

/// The hexes around one that so many troops stand in.
pub fn radius_for(troops: usize) -> u32 {
    1 + troops as u32 / 10
}

struct Posting<'a> {
    survey: &'a Survey<'a>,
    stations: BTreeMap<UnitId, Hex>,
    loads: BTreeMap<Hex, Points>,
}

impl Posting<'_> {
    /// The nearest takes the hex itself, and the rest the best of the ground beside it.
    fn all_round(&mut self, centre: Hex, troops: &[(&Unit, Hex)]) {
        let tables = &self.survey.view.setup.tables;
        let mut troops = troops.to_vec();
        troops.sort_by(|&(one, here), &(other, there)| {
            let defence = |unit| Figures::of(unit, tables).defence;
            let nearer = here.distance(centre).cmp(&there.distance(centre));
            nearer.then(defence(other).total_cmp(&defence(one)))
        });
        let radius = radius_for(troops.len());
        for (unit, at) in troops {
            let is_unheld = !self.loads.contains_key(&centre);
            let fit = |hex: Hex| match hex.distance(centre) {
                0 if is_unheld => OPENS_A_GAP + DUG_IN_THERE,
                0 => 0.0,
                _ => -EACH_HEX_ALONG * hex.distance(at) as f32,
            };
            self.post(unit, at, centre.within(radius), fit);
        }
    }

    /// The units keep their order from one end to the other, and each gets an equal stretch.
    fn along(&mut self, line: &[Hex], troops: &[(&Unit, Hex)]) {
        let mut troops = troops.to_vec();
        troops.sort_by_cached_key(|&(unit, at)| (place_along(line, at), unit.id));
        let stretch = line.len() as f32 / troops.len() as f32;
        // How far along the line the last zone of control ends.
        let mut covered_to: f32 = 0.0;
        for (number, &(unit, at)) in troops.iter().enumerate() {
            let middle = (number as f32 + 0.5) * stretch - 0.5;
            let frontage = stretch.max(FRONTAGE as f32);
            let left_to_cover = (troops.len() - number - 1) as f32 * frontage;
            let slack = (frontage - 1.0) / 2.0;
            let furthest = covered_to + slack;
            let nearest = line.len() as f32 - 1.0 - left_to_cover - slack;
            let fit = |hex: Hex| {
                let along = place_along(line, hex) as f32 / 2.0;
                let overshoot = (along - furthest).max(nearest - along).max(0.0);
                let is_off = !line.contains(&hex);
                -EACH_HEX_ALONG * (along - middle).abs()
                    - OPENS_A_GAP * (overshoot - 0.5).max(0.0)
                    - OFF_THE_LINE * f32::from(is_off)
            };
            let centre = (middle.round().max(0.0) as usize).min(line.len() - 1);
            let near = &line[centre.saturating_sub(2)..(centre + 3).min(line.len())];
            let hexes = near.iter().flat_map(|hex| hex.within(1));
            if let Some(station) = self.post(unit, at, hexes, fit) {
                covered_to = place_along(line, station) as f32 / 2.0 + slack + 1.0;
            }
        }
    }

    fn post(
        &mut self,
        unit: &Unit,
        at: Hex,
        hexes: impl Iterator<Item = Hex>,
        fit: impl Fn(Hex) -> f32,
    ) -> Option<Hex> {
        let open = hexes.filter(|&hex| hex == at || self.is_open_to(unit, hex));
        let dry = open.filter(|&hex| !self.survey.view.setup.map.is_water(hex));
        let (_, station) = best(dry.map(|hex| (fit(hex) + self.worth(unit, at, hex), hex)))?;
        let load = self.loads.entry(station).or_default();
        *load = *load + unit.profile.size;
        self.stations.insert(unit.id, station);
        Some(station)
    }

    fn is_open_to(&self, unit: &Unit, hex: Hex) -> bool {
        let view = self.survey.view;
        let Some(terrain) = view.ground().terrain(hex) else {
            return false;
        };
        let load = self.loads.get(&hex).copied().unwrap_or_default();
        terrain.cost(unit.profile.class).is_some()
            && !self.survey.router.is_dangerous(hex)
            && load + unit.profile.size <= view.setup.stacking
    }

    fn worth(&self, unit: &Unit, at: Hex, hex: Hex) -> f32 {
        let mut worth = self.survey.shelter[hex];
        if self.loads.contains_key(&hex) {
            worth -= SHARED;
        } else if self.survey.prizes.iter().any(|prize| prize.at == hex) {
            worth += AN_OBJECTIVE;
        }
        if hex == at {
            worth += if unit.dug_in {
                DUG_IN_THERE
            } else {
                ALREADY_THERE
            };
        }
        worth
    }
}

/// How far along a line a hex is, in half hexes: the middle of the line's hexes that are nearest.
fn place_along(line: &[Hex], hex: Hex) -> usize {
    let least = line.iter().map(|other| other.distance(hex)).min();
    let is_nearest = |other: &Hex| Some(other.distance(hex)) == least;
    let first = line.iter().position(is_nearest).unwrap_or(0);
    let last = line.iter().rposition(is_nearest).unwrap_or(0);
    first + last
}
