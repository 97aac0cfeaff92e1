//! Where supply can get to, past the enemies in sight.

use crate::{
    ai::prizes::known_drop_zones,
    knowledge::SideView,
    model::{Dir, Flood, Grid, Hex, Supply},
    planning::Router,
};

/// The state that a unit would be in at each hex, with no help from an Hq or a depot.
pub fn supply_on_the_ground(
    view: &SideView,
    router: &Router,
    is_held: impl Fn(Hex) -> bool,
) -> Grid<Supply> {
    let ground = view.ground();
    let terrain = &ground.map.terrain;
    let side = &view.setup.sides[view.side];
    if side.sources.is_empty() && !side.is_supplied_by_air {
        return terrain.filled(Supply::Supplied);
    }
    let step = |hex: Hex, dir: Dir| {
        let is_blocked = router.holds_enemy(hex) || (router.in_enemy_zoc(hex) && !is_held(hex));
        if is_blocked {
            None
        } else {
            ground.supply_cost(hex, dir)
        }
    };
    let sources = view.stores.sources(side);
    let by_land = Flood::spread(terrain, sources, Flood::NO_LIMIT, step, |_| false);
    let zones = known_drop_zones(view).filter(|&(_, owner)| owner == view.side);
    let range = ground.tables.landing.drop_zone_range.into();
    let by_air = Flood::spread(terrain, zones.map(|(at, _)| at), range, step, |_| false);
    Grid::from_fn(terrain.width(), terrain.height(), |hex| {
        match by_land.cost(hex) {
            _ if by_air.cost(hex).is_some() => Supply::Supplied,
            Some(cost) if cost <= view.setup.supply_range.into() => Supply::Supplied,
            Some(_) => Supply::Extended,
            None => Supply::Isolated,
        }
    })
}
