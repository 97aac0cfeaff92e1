//! A whole battle summed up: the course of the score and of each side's strength, and how the dice fell.

use crate::{
    knowledge::{Film, Report, SideView},
    model::{PerSide, Push, Setup, Side, Whereabouts, reactive::ReactiveEvent},
};

/// A side's attacks, against what the dice should have given on average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub attacks: u32,
    pub pips: u32,
    pub expected_pips: f64,
    /// The attacks whose result drove the defenders back.
    pub successes: u32,
    pub expected_successes: f64,
    /// The variance of the successes, for judging whether a difference is more than is usual.
    pub variance: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BattleSummary {
    /// At the start, and after each turn.
    pub scores: PerSide<Vec<f64>>,
    /// In victory points, of the units on the map.
    pub strengths: PerSide<Vec<f64>>,
    pub luck: PerSide<Luck>,
}

impl BattleSummary {
    /// From films that hide nothing.
    pub fn of(opening: &SideView, films: &[Film]) -> Self {
        let (mut summary, mut view, setup) = (Self::default(), opening.clone(), &opening.setup);
        summary.take_stock(&view);
        for film in films {
            for (_, report) in film {
                match (report, setup.rules.reactive()) {
                    (Report::Battle(battle), _) if battle.kind.is_on_the_ground() => {
                        let succeeds = |roll| {
                            battle
                                .kind
                                .outcome(battle.intensity, battle.column, roll, &setup.tables)
                                .push
                                != Push::None
                        };
                        summary.luck[battle.attacker].add(setup, battle.roll, succeeds);
                    }
                    (Report::Reactive(ReactiveEvent::Fought(combat)), Some(rules)) => {
                        summary.luck[combat.side].add(setup, combat.roll, |roll| {
                            rules.tables.result(combat.column, roll).attacker_wins()
                        });
                    }
                    _ => {}
                }
            }
            view.fold(film);
            summary.take_stock(&view);
        }
        summary
    }

    fn take_stock(&mut self, view: &SideView) {
        for side in Side::BOTH {
            let present = view.units.iter().chain(&view.opponents).filter(|unit| {
                unit.side() == side && matches!(unit.whereabouts, Whereabouts::At(_))
            });
            self.strengths[side].push(
                present
                    .map(|unit| view.setup.worth(unit, unit.strength).as_f64())
                    .sum(),
            );
            self.scores[side].push(view.knowledge.scoreboard.score(&view.setup, side).as_f64());
        }
    }
}

impl Luck {
    fn add(&mut self, setup: &Setup, roll: u8, succeeds: impl Fn(u8) -> bool) {
        let mean = |value: &dyn Fn(u8) -> f64| {
            (1..=6)
                .zip(setup.dice.chances())
                .map(|(roll, times)| value(roll) * f64::from(times) / 36.0)
                .sum::<f64>()
        };
        let chance = mean(&|roll| succeeds(roll).into());
        self.attacks += 1;
        self.pips += u32::from(roll);
        self.expected_pips += mean(&f64::from);
        self.successes += u32::from(succeeds(roll));
        self.expected_successes += chance;
        self.variance += chance * (1.0 - chance);
    }

    /// Within one standard deviation is fair, and beyond two is rare.
    pub fn verdict(&self) -> &'static str {
        match (f64::from(self.successes) - self.expected_successes) / self.variance.sqrt().max(0.5)
        {
            2.0.. => "very lucky",
            1.0.. => "lucky",
            -1.0.. => "about even",
            -2.0.. => "unlucky",
            _ => "very unlucky",
        }
    }
}
