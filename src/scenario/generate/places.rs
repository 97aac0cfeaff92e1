//! The towns, villages and landmarks of a random battle. Objectives come in pairs, opposite each
//! other about the middle, so that neither side has the shorter march.

use rand::{RngExt, seq::IteratorRandom};

use super::{
    country::{Country, ObjectiveTown, opposite},
    names,
};
use crate::{
    model::{Hex, Place, Side, Terrain},
    rng::Rng,
    scenario::file::Rules,
};

/// Each pair of towns between the armies takes this many rows of the map.
const ROWS_PER_PAIR: i32 = 10;
const MOST_PAIRS: i32 = 6;
/// How many columns behind the middle a side's home is, on a map with room for it.
const HOME_DISTANCE: i32 = 9;

/// One site for a village is tried for this many hexes.
const HEXES_PER_VILLAGE_SITE: i32 = 45;
const MOST_VILLAGE_SITES: i32 = 180;
/// A village this near to a town, or nearer, would make one sprawl with it.
const TOWN_SPACING: u32 = 4;

/// For each pair of towns between the armies.
const LANDMARKS_PER_PAIR: usize = 6;
const LANDMARK_SITES_PER_PAIR: usize = 30;
/// The least distance from a landmark to any other place. The central one may be nearer.
const LANDMARK_SPACING: u32 = 3;
const CENTRAL_LANDMARK_SPACING: u32 = 2;

impl Country {
    /// Returns the towns and villages.
    pub fn add_places(&mut self, rng: &mut Rng) -> Vec<Hex> {
        self.choose_contested_towns(rng);
        self.choose_homes(rng);
        let mut towns: Vec<Hex> = self.objective_towns.iter().map(|town| town.at).collect();
        self.choose_villages(&mut towns, rng);

        let mut names = names::shuffled(self.rules, rng).into_iter();
        for (&at, name) in towns.iter().zip(&mut names) {
            self.map.terrain[at] = Terrain::Town;
            self.map.places.push(Place { at, name });
        }
        self.add_central_landmark(&towns, &mut names, rng);
        self.add_paired_landmarks(&mut names, rng);
        towns
    }

    /// The last column of the western half.
    fn middle_column(&self) -> i32 {
        (self.map.terrain.width() - 1) / 2
    }

    fn contested_pairs(&self) -> i32 {
        (self.map.terrain.height() / ROWS_PER_PAIR).clamp(1, MOST_PAIRS)
    }

    /// One town of each pair is in the northern half, where they are evenly spaced, and a little
    /// west of the middle.
    fn choose_contested_towns(&mut self, rng: &mut Rng) {
        let width = self.map.terrain.width();
        let height = self.map.terrain.height();
        let pairs = self.contested_pairs();
        for pair in 0..pairs {
            let row = (4 * pair + 2) * height / (8 * pairs) + rng.random_range(-1..=0);
            let column = self.middle_column() - rng.random_range(0..=width.min(24) / 8);
            let town = Hex::new(column, row.max(0));
            for at in [town, opposite(&self.map, town)] {
                self.objective_towns
                    .push(ObjectiveTown { at, home_of: None });
            }
        }
    }

    fn choose_homes(&mut self, rng: &mut Rng) {
        let width = self.map.terrain.width();
        let height = self.map.terrain.height();
        let column = (self.middle_column() - HOME_DISTANCE).max(width / 8);
        let row = rng.random_range(height / 3..=height / 2);
        let home = Hex::new(column, row);
        self.objective_towns.push(ObjectiveTown {
            at: home,
            home_of: Some(Side::First),
        });
        self.objective_towns.push(ObjectiveTown {
            at: opposite(&self.map, home),
            home_of: Some(Side::Second),
        });
    }

    fn choose_villages(&self, towns: &mut Vec<Hex>, rng: &mut Rng) {
        let width = self.map.terrain.width();
        let height = self.map.terrain.height();
        let sites = (width * height / HEXES_PER_VILLAGE_SITE).min(MOST_VILLAGE_SITES);
        for site in self.map.terrain.hexes().sample(rng, sites as usize) {
            let is_off_the_edge =
                (1..width - 1).contains(&site.column) && (1..height - 1).contains(&site.row);
            let is_apart = towns.iter().all(|town| town.distance(site) > TOWN_SPACING);
            if is_off_the_edge && is_apart {
                towns.push(site);
            }
        }
    }

    /// One objective in the very middle, so that taking one's own half is not enough.
    fn add_central_landmark(
        &mut self,
        towns: &[Hex],
        names: &mut impl Iterator<Item = String>,
        rng: &mut Rng,
    ) {
        let width = self.map.terrain.width();
        // An even width has two middle columns to choose from.
        let column = width / 2 - rng.random_range(0..=1 - width % 2);
        let centre = Hex::new(column, self.map.terrain.height() / 2);
        let is_apart = towns
            .iter()
            .all(|town| town.distance(centre) >= CENTRAL_LANDMARK_SPACING);
        if is_apart {
            self.add_landmark(centre, names);
        }
    }

    fn add_paired_landmarks(&mut self, names: &mut impl Iterator<Item = String>, rng: &mut Rng) {
        let pairs = self.contested_pairs() as usize;
        let middle = self.middle_column();
        let columns = middle - self.map.terrain.width().min(30) / 5..=middle;
        let rows = 1..self.map.terrain.height() - 1;
        let sites = self
            .map
            .terrain
            .hexes()
            .filter(|hex| columns.contains(&hex.column) && rows.contains(&hex.row))
            .sample(rng, LANDMARK_SITES_PER_PAIR * pairs);
        for site in sites {
            let twin = opposite(&self.map, site);
            if self.landmarks.len() < LANDMARKS_PER_PAIR * pairs
                && self.has_room_for_landmark(site)
                && self.has_room_for_landmark(twin)
                && site.distance(twin) >= LANDMARK_SPACING
            {
                self.add_landmark(site, names);
                self.add_landmark(twin, names);
            }
        }
    }

    fn has_room_for_landmark(&self, hex: Hex) -> bool {
        let mut places = self.map.places.iter();
        places.all(|place| place.at.distance(hex) >= LANDMARK_SPACING)
    }

    fn add_landmark(&mut self, at: Hex, names: &mut impl Iterator<Item = String>) {
        let Some(name) = names.next() else {
            return;
        };
        let noun = match self.map.terrain[at] {
            Terrain::Hills | Terrain::Rough | Terrain::RoughForest => "Ridge",
            Terrain::Woods | Terrain::Forest => "Wood",
            _ => match self.rules {
                Rules::Wego => "Farm",
                Rules::Reactive => "Church",
            },
        };
        self.map.places.push(Place {
            at,
            name: format!("{name} {noun}"),
        });
        self.landmarks.push(at);
    }
}
