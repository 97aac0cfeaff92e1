//! The work that the benchmarks time.

use rand::SeedableRng;

use super::play;
use crate::{
    ai::Player,
    art::Layers,
    film::Timeline,
    game::{Game, Options},
    model::{Decision, Hex, Mode, Order, PerSide, Plan, Route, Side},
    planning::Router,
    resolver::Resolver,
    rng::Rng,
    ron_file::Source,
    scenario::{Recipe, Scenario, file::Rules},
};

/// A generated battle in which the armies have met, with a move ordered for every unit.
pub struct Battle {
    game: Game,
    plans: PerSide<Plan>,
}

impl Battle {
    pub fn new(width: usize, height: usize, units: usize) -> Self {
        let text = Recipe {
            width,
            height,
            units,
            seed: 1,
            rules: Rules::Wego,
        }
        .text()
        .expect("the recipe is sound");
        let mut game = Game::new(
            &Scenario::parse(Source::new("battle", &text)).expect("it is playable"),
            1,
            Options::default(),
        );
        play(&mut game, Player::Rush, 2);
        let plans = PerSide::from_fn(|side| {
            let view = game.view(side);
            let router = Router::new(&view);
            let orders = view.on_map().filter_map(|(unit, at)| {
                let ahead = [8, 7, 6].map(|hexes| {
                    Hex::new(
                        at.column + if side == Side::First { hexes } else { -hexes },
                        at.row,
                    )
                });
                let path = ahead
                    .into_iter()
                    .find_map(|goal| router.route(unit, Mode::Attack, at, goal))?;
                Some((
                    unit.id,
                    Order::Move(Route {
                        path,
                        mode: Mode::Attack,
                        ..Route::default()
                    }),
                ))
            });
            Plan {
                orders: orders.collect(),
                ..Plan::default()
            }
        });
        Self { game, plans }
    }

    pub fn movers(&self) -> usize {
        self.plans.0.iter().map(|plan| plan.orders.len()).sum()
    }

    /// One turn with sight, supply and both films. Returns the number of events.
    pub fn resolve(&self) -> usize {
        Resolver::with(|resolver| resolver.resolve(self.game.position(), self.plans.clone()))
            .1
            .events
            .len()
    }

    /// Calls `measure` with two searches from corner to corner over the same costs: hexx's, and ours. Each returns
    /// the MP of the route that it finds.
    pub fn with_searches(&self, measure: impl FnOnce(&dyn Fn() -> u32, &dyn Fn() -> u32)) {
        let mut view = self.game.view(Side::First);
        view.knowledge.contacts.clear();
        let (router, terrain) = (Router::new(&view), &view.setup.map.terrain);
        let (from, to) = (
            Hex::new(0, 0),
            Hex::new(terrain.width() - 1, terrain.height() - 1),
        );
        let unit = view
            .unit_by_key("B1")
            .expect("it is the first unit generated");
        let cost = |from: Hex, to: Hex| {
            if from == to {
                Some(0)
            } else {
                router.step_cost(
                    unit,
                    Mode::Normal,
                    from,
                    from.dir_to(to)
                        .filter(|_| terrain.contains(to) && terrain.contains(from))?,
                )
            }
        };
        let total = |path: Vec<Hex>| {
            path.array_windows()
                .filter_map(|&[from, to]| cost(from, to))
                .sum()
        };
        let theirs = || {
            hexx::algorithms::a_star(from.axial(), to.axial(), |from, to| {
                cost(Hex::from_axial(from), Hex::from_axial(to))
            })
            .map_or(0, |path| {
                total(path.into_iter().map(Hex::from_axial).collect())
            })
        };
        measure(&theirs, &|| {
            router
                .route(unit, Mode::Normal, from, to)
                .map_or(0, |path| total([vec![from], path].concat()))
        });
    }

    pub fn plan(&self) -> bool {
        matches!(
            Player::Normal.decide(&self.game.view(Side::First), &mut Rng::seed_from_u64(1)),
            Decision::Plan(_)
        )
    }
}

/// A built-in battle, played by the computer up to its last turn.
pub struct LongGame {
    game: Game,
    timeline: Timeline,
}

impl LongGame {
    pub fn new(id: &str) -> Self {
        let mut game = Game::new(
            &Scenario::find(id.as_ref()).expect("it is built in"),
            1,
            Options::default(),
        );
        let turns = usize::from(game.setup().calendar.turns);
        play(&mut game, Player::Normal, 2 * (turns - 1));
        let films = (1..=game.latest_turn())
            .map(|turn| game.film(Some(Side::First), turn).expect("it was played"));
        let busiest = films
            .max_by_key(|turn| turn.film.len())
            .expect("a turn was played");
        Self {
            timeline: Timeline::of_turn(busiest),
            game,
        }
    }

    pub fn save(&self) -> Vec<u8> {
        self.game.to_bytes().expect("it is within the limit")
    }

    pub fn load(bytes: &[u8]) -> usize {
        Game::from_bytes(bytes)
            .expect("it was just saved")
            .latest_turn()
            .into()
    }

    /// All that is worked out for a frame of its busiest film, some share of the way through.
    pub fn seek(&self, share: f32) -> usize {
        let time = self.timeline.length * share;
        self.timeline
            .scene(
                time,
                &self.timeline.view_at(time),
                None,
                &Layers::default(),
                |_| false,
            )
            .0
            .0
            .len()
            + self.timeline.fog(time).width() as usize
    }
}

/// The saves of a battle of 400 units as turns 1, 2 and 135 begin. Both sides give random orders, which keeps most
/// units alive and busy to the end.
pub fn saves_of_a_long_game() -> [Vec<u8>; 3] {
    let mut file = Recipe {
        width: 100,
        height: 70,
        units: 400,
        seed: 1,
        rules: Rules::Wego,
    }
    .editable()
    .expect("the recipe is sound");
    file.turns = 140;
    let scenario = Scenario::parse(Source::new("long", &file.text())).expect("it is playable");
    let mut game = Game::new(&scenario, 1, Options::default());
    [0, 1, 133].map(|turns| {
        play(&mut game, Player::Random, 2 * turns);
        game.to_bytes().expect("it is within the limit")
    })
}
