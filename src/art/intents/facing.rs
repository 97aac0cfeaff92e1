//! Which way a line faces, by what its side knows.

use crate::{
    art::geometry::{PITCH, Point, centre},
    knowledge::SideView,
};

/// What lies at this distance from the line counts half as much as what lies on it.
const HALF_WEIGHT_DISTANCE: f32 = 4.0 * PITCH;
const OBJECTIVE_WEIGHT: f32 = 0.25;
/// Our own troops are most often behind their line.
const OWN_UNIT_WEIGHT: f32 = -0.15;

/// It is positive if the enemy is on the `perp` side of the line. Troops that are falling back are
/// in front of their line.
pub fn side_of_enemy(view: &SideView, line: &[Point], falls_back: bool) -> f32 {
    let mut side = 0.0;
    for contact in view.knowledge.contacts.values() {
        side += pull(line, centre(contact.at));
    }
    let holders = &view.knowledge.scoreboard.holders;
    for (objective, &holder) in view.setup.objectives.iter().zip(holders) {
        if holder != Some(view.side) {
            side += OBJECTIVE_WEIGHT * pull(line, centre(objective.at));
        }
    }
    let own_weight = if falls_back {
        -OWN_UNIT_WEIGHT
    } else {
        OWN_UNIT_WEIGHT
    };
    for (_, at) in view.on_map() {
        side += own_weight * pull(line, centre(at));
    }
    side
}

/// From -1 to 1: which side of the nearest leg a point is on, and less the further off it is.
fn pull(line: &[Point], point: Point) -> f32 {
    let mut least_distance = f32::INFINITY;
    let mut side = 0.0;
    for &[from, to] in line.array_windows() {
        let along = (to - from).normalize_or_zero();
        let foot = from + along * (point - from).dot(along).clamp(0.0, from.distance(to));
        let distance = foot.distance(point);
        if distance < least_distance {
            least_distance = distance;
            side = (point - foot).dot(along.perp()) / distance.max(PITCH);
        }
    }
    side / (1.0 + least_distance / HALF_WEIGHT_DISTANCE)
}
