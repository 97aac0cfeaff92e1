//! The picture of each kind of report, as a function of its age in seconds.

use crate::{
    art::{
        Face, Layers, Mark, Marks,
        geometry::{Point, centre, circle, corners, ease, on_arc},
        mark::star,
        orders::mission_colour,
        palette::{self, ATTACK, Colour, GOLD, GOOD, GREY, INK, MARCH, TAG, WHITE, WORK, rgb},
    },
    english,
    film::{AFTERMATH, NOTE, WIND_UP, narrate, place_of},
    knowledge::{News, Party, Report, SideView},
    model::{
        Battle, BattleKind, Change, Feature, Halt, Hex, Line, MissionKind, Role, Setup, Side, Step,
        reactive::{Combat, ReactiveEvent},
    },
};

pub const LONGEST_EFFECT: f32 = WIND_UP + AFTERMATH;

/// Full for most of a span, fading at its end.
fn presence(age: f32, span: f32) -> f32 {
    (age / 0.12 + 0.3).min((span - age) / 0.3).clamp(0.0, 1.0)
}

impl Layers {
    /// `view` is the one just before the report.
    pub fn effect(&mut self, report: &Report, view: &SideView, age: f32) {
        let Some(hex) = place_of(report, view) else {
            return;
        };
        let at = centre(hex);
        match report {
            Report::Battle(battle) => self.battle(battle, view, age),
            Report::Fired { firers, .. } => {
                for unit in firers.iter().map(|&id| view.unit(id)) {
                    self.over.incoming(
                        &view.setup,
                        Role::of_firer(unit.kind()),
                        unit.firing_point(),
                        hex,
                        unit.side(),
                        age,
                    );
                }
                self.blast(at, 0.6, age - WIND_UP);
                self.over.tag(
                    at - Point::Y * 40.0,
                    "No effect seen",
                    TAG.faded(presence(age - WIND_UP, AFTERMATH)),
                );
            }
            Report::Reactive(ReactiveEvent::Fought(combat)) => self.combat(combat, view, age),
            _ if age > NOTE => {}
            Report::Reactive(ReactiveEvent::Closed(arrival)) if arrival.charges => {
                self.over.note(at, "Charge!", ATTACK, age)
            }
            Report::Unit(id, change) => match change {
                Change::Hit { lost, .. } => self.over.loss(
                    at,
                    *lost,
                    rank(
                        view.units
                            .iter()
                            .chain(&view.opponents)
                            .filter(|unit| unit.at() == Some(hex))
                            .map(|unit| unit.id),
                        *id,
                    ),
                    age,
                ),
                Change::Eliminated { .. } => {
                    self.over
                        .fallen(at, Face::seen_in(view, view.unit(*id)), age)
                }
                _ => {
                    self.over
                        .vignette(change, at, ease(age / 0.8), presence(age, NOTE));
                    caption(change)
                        .into_iter()
                        .for_each(|(text, colour)| self.over.note(at, text, colour, age));
                }
            },
            Report::Contact(id, contact, news) => match news {
                News::Hit { lost } => self.over.loss(
                    at,
                    *lost,
                    rank(view.knowledge.contacts_at(hex).map(|(id, _)| id), *id),
                    age,
                ),
                News::Destroyed => self.over.fallen(at, Face::of_contact(view, contact), age),
                News::Sighted => self.under.ripple(at, ATTACK, age),
                News::Moved {
                    why: Step::PullBack,
                    ..
                } => self.over.note(at, "Pulls back", GREY, age),
                _ => {}
            },
            Report::Feature {
                feature: Feature::BlownBridge(_),
                ..
            } => {}
            Report::Feature { feature, stands } => {
                let spot = at.midpoint(centre(feature.hexes()[1]));
                if *stands {
                    self.under.ripple(spot, WORK, age)
                } else {
                    self.blast(spot, 0.7, age)
                }
                let fate = match (feature, stands) {
                    (Feature::Bridge(_), true) => " repaired",
                    (Feature::Bridge(_), false) => " blown",
                    (Feature::Pontoon(_), false) => " gone",
                    (Feature::Mines(..) | Feature::Rubble(_), false) => " cleared",
                    (_, false) => " destroyed",
                    (_, true) => "",
                };
                self.over.note(
                    spot,
                    &format!("{}{fate}", english::capitalised(feature.name())),
                    WORK,
                    age,
                );
            }
            Report::Mission(mission) => {
                let colour = if mission.side == view.side {
                    mission_colour(mission.kind)
                } else {
                    ATTACK
                };
                if mission.kind != MissionKind::Raid {
                    self.over
                        .aircraft(&view.setup, at, mission.side, age / NOTE * 2.0 - 1.0);
                }
                let fate = if mission.cancelled { " driven off" } else { "" };
                self.over.note(
                    at,
                    &format!("{}{fate}", english::capitalised(mission.kind.name())),
                    colour,
                    age,
                );
            }
            Report::Objective { holder, .. } => {
                self.under.ripple(at, GOLD, age);
                self.over.note(
                    at,
                    "Objective taken",
                    palette::livery(&view.setup, *holder).badge,
                    age,
                );
            }
            _ => {}
        }
    }

    fn battle(&mut self, battle: &Battle<Party>, view: &SideView, age: f32) {
        let (at, shown) = (centre(battle.at), presence(age, LONGEST_EFFECT));
        self.under.polygon(
            corners(battle.at),
            ATTACK.faded(0.22 * shown),
            2.6,
            ATTACK.faded(shown),
        );
        let sides = [
            (&battle.breakdown.attack, battle.attacker),
            (&battle.breakdown.defence, battle.attacker.enemy()),
        ];
        let mut flashes = Vec::new();
        for (&Line { role, from, .. }, side) in sides
            .iter()
            .flat_map(|&(lines, side)| lines.iter().map(move |line| (line, side)))
        {
            match (role, from) {
                (Role::Troops, Some(from)) if from != battle.at => {
                    self.over
                        .thrust(from, battle.at, ATTACK.faded(presence(age, WIND_UP + 0.3)));
                    flashes.push(centre(from).midpoint(at));
                }
                (Role::Troops, _) => {}
                _ => self
                    .over
                    .incoming(&view.setup, role, from, battle.at, side, age),
            }
        }
        if let Some(from) = battle.breakdown.attack.iter().find_map(|line| line.from) {
            self.over
                .manner_of_battle(battle.kind, centre(from), at, age, shown);
        }
        if battle.kind == BattleKind::AntiAir {
            for (index, puff) in circle(at, 34.0).into_iter().step_by(7).enumerate() {
                let burst = age - 0.4 - index as f32 * 0.11;
                self.over.disc(
                    puff,
                    4.0 + 7.0 * ease(burst * 2.0),
                    INK.faded(0.7 * presence(burst, 1.0) * f32::from(burst > 0.0)),
                );
            }
        } else {
            flashes.extend(flashes.is_empty().then_some(at));
            flashes.dedup();
            flashes
                .into_iter()
                .for_each(|flash| self.blast(flash, 1.0, age - WIND_UP + 0.15));
        }
        let column = view.setup.tables.combat.column_name(battle.column);
        // On the side away from the attackers, so as not to hide them.
        let is_from_above = battle.breakdown.attack.iter().any(|line| {
            line.role == Role::Troops && line.from.is_some_and(|from| centre(from).y < at.y)
        });
        let title = at + Point::Y * if is_from_above { 66.0 } else { -76.0 };
        // From far off the two lines would lie on each other, so the first gives way.
        self.over.push(Mark::Tag {
            at: title,
            text: format!("{}  ·  {column}", battle.kind.name()),
            colour: TAG.faded(shown),
            minor: age > WIND_UP,
        });
        if age > WIND_UP {
            let verdict = format!(
                "Rolled {}: {}",
                battle.roll,
                narrate::result(battle, &view.setup)
            );
            self.over.tag(
                title + Point::Y * 28.0,
                verdict,
                ATTACK.mixed(INK, 0.25).faded(shown),
            );
        }
    }

    fn combat(&mut self, combat: &Combat, view: &SideView, age: f32) {
        let (target, shown) = (combat.at(), presence(age, LONGEST_EFFECT));
        self.attack(
            &combat.attack,
            |id| view.unit(id).at(),
            presence(age, WIND_UP + 0.3),
        );
        for share in combat
            .strengths
            .attack
            .iter()
            .filter(|share| combat.attack.guns.contains(&share.unit))
        {
            self.over.incoming(
                &view.setup,
                Role::Guns,
                Some(share.from),
                target,
                combat.side,
                age,
            );
        }
        for &hex in &combat.attack.targets {
            let front = combat
                .strengths
                .attack
                .first()
                .filter(|_| !combat.attack.is_bombardment())
                .map_or(hex, |share| share.from);
            self.blast(
                centre(hex).midpoint(centre(front)),
                0.9,
                age - WIND_UP + 0.15,
            );
        }
        let is_from_above = combat
            .strengths
            .attack
            .first()
            .is_some_and(|share| centre(share.from).y < centre(target).y);
        let (away, rolling) = (
            Point::Y * if is_from_above { 1.0 } else { -1.0 },
            1.0 - ease(age / WIND_UP),
        );
        for (index, &face) in combat.dice.iter().enumerate() {
            let rest = centre(target)
                + away * 62.0
                + Point::X * 38.0 * (index as f32 - (combat.dice.len() - 1) as f32 / 2.0);
            let tumbling = ((age * 13.0) as usize * 5 + index * 2) % 4 + 2;
            let face = if age < WIND_UP - 0.1 {
                tumbling as u8
            } else {
                face
            };
            self.over.die(
                rest - Point::X * 70.0 * rolling,
                face,
                index == 0 && combat.dice.len() > 1,
                -6.0 * rolling,
                shown,
            );
        }
        if age > WIND_UP {
            let verdict = format!("{}: {}", combat.result.code(), combat.meaning());
            self.over
                .tag(centre(target) + away * 96.0, verdict, TAG.faded(shown));
        }
    }

    fn blast(&mut self, at: Point, size: f32, age: f32) {
        if !(0.0..1.1).contains(&age) {
            return;
        }
        let (swell, shown) = (ease(age / 0.18) * size, presence(age, 1.1));
        self.under.push(Mark::Glow {
            at,
            radius: 85.0 * swell,
            colour: rgb(0xff7a2a).faded(0.85 * shown),
        });
        let flicker = 1.0 + 0.12 * (age * 26.0).sin();
        self.over.polygon(
            star(at, 9, 21.0 * swell * flicker, 10.0 * swell),
            rgb(0xffd84d).faded(shown),
            1.6,
            rgb(0xd8431f).faded(shown),
        );
        self.over.disc(at, 5.0 * swell, WHITE.faded(shown));
    }
}

fn rank<T: PartialEq>(mut stack: impl Iterator<Item = T>, member: T) -> usize {
    stack.position(|other| other == member).unwrap_or(0)
}

/// The few words that float over a unit when something happens to it.
fn caption(change: &Change) -> Option<(&'static str, Colour)> {
    Some(match *change {
        Change::Formed(_) => ("Regroups", GREY),
        Change::OutOfFuel => ("No fuel", MARCH),
        Change::Delayed(_) => ("Delayed", MARCH),
        Change::Moved {
            why: Step::PullBack,
            ..
        } => ("Pulls back", GREY),
        Change::HeldUp { .. } => ("Traffic jam", MARCH),
        Change::Halted {
            why: Halt::Contact | Halt::Column,
            ..
        } => ("Halts: contact", GREY),
        Change::Halted {
            why: Halt::Caution, ..
        } => ("Halts: enemy ahead", GREY),
        Change::Halted {
            why: Halt::Blocked, ..
        } => ("Halts: no crossing", GREY),
        Change::Halted {
            why: Halt::Mines, ..
        } => ("Mines!", ATTACK),
        Change::Halted {
            why: Halt::NoEnemy | Halt::Friends | Halt::Pinned,
            ..
        } => ("Called off", GREY),
        Change::Pinned => ("Pinned", GREY),
        Change::Aborted { .. } => ("Aborted", GREY),
        Change::Limbered(limbered) => (if limbered { "Limbers" } else { "Unlimbers" }, GREY),
        Change::DugIn => ("Digs in", WORK),
        Change::Worked { roll, needed, .. } if roll < needed => ("Work fails", GREY),
        Change::Supply(state) => (
            ["In supply", "Supply extended", "Encircled", "Isolated"][state as usize],
            palette::of_supply(state),
        ),
        Change::Arrived { .. } => ("Arrives", GOOD),
        Change::Dropped { .. } => ("Drops", GOOD),
        Change::ArrivalPutOff { .. } => ("Arrival blocked", MARCH),
        _ => return None,
    })
}

impl Marks {
    fn note(&mut self, at: Point, text: &str, colour: Colour, age: f32) {
        self.tag(
            at + Point::Y * (38.0 - 4.0 * ease(age / 0.3)),
            text,
            colour.faded(presence(age, NOTE)),
        );
    }

    /// `rank` is the unit's place in its stack, which keeps a stack's losses apart.
    fn loss(&mut self, at: Point, lost: u8, rank: usize, age: f32) {
        let offset = Point::new(-48.0, 4.0 + 22.0 * rank as f32 - 16.0 * ease(age / NOTE));
        self.tag(
            at + offset,
            format!("−{lost}"),
            ATTACK.faded(presence(age, NOTE)),
        );
    }

    fn fallen(&mut self, at: Point, face: Face, age: f32) {
        let left = 1.0 - ease(age / NOTE);
        self.push(Mark::Counter {
            at,
            face,
            scale: 0.7 + 0.3 * left,
            opacity: left,
        });
        for slant in [Point::new(20.0, 20.0), Point::new(20.0, -20.0)] {
            self.line(
                vec![at - slant, at + slant],
                6.0,
                ATTACK.faded(presence(age, NOTE)),
            );
        }
    }

    fn ripple(&mut self, at: Point, colour: Colour, age: f32) {
        self.outline(
            circle(at, 26.0 + 30.0 * ease(age / 0.9)),
            3.5,
            colour.faded(1.0 - age / 0.9),
        );
    }

    /// Shells or aircraft on their way. Fire from nowhere that the side knows of comes out of the sky.
    fn incoming(
        &mut self,
        setup: &Setup,
        role: Role,
        from: Option<Hex>,
        target: Hex,
        side: Side,
        age: f32,
    ) {
        if role == Role::Aircraft {
            return self.aircraft(setup, centre(target), side, age / WIND_UP - 1.0);
        }
        let origin = from.map_or(centre(target) + Point::new(-40.0, -190.0), centre);
        for salvo in [0.0, 0.14, 0.28] {
            let progress = (age - salvo) / (WIND_UP - 0.28);
            if (0.0..1.0).contains(&progress) {
                let tail = (0..4)
                    .map(|step| {
                        on_arc(
                            origin,
                            centre(target),
                            (progress - 0.04 * step as f32).max(0.001 * step as f32),
                        )
                    })
                    .collect();
                self.line(tail, 2.6, rgb(0xff9a3a));
                self.disc(on_arc(origin, centre(target), progress), 3.2, INK);
            }
        }
    }

    /// A fly-past, which is overhead when `progress` is 0 and gone at −1 and 1.
    fn aircraft(&mut self, setup: &Setup, over: Point, side: Side, progress: f32) {
        let heading = Point::new(if side == Side::First { 0.94 } else { -0.94 }, 0.34);
        let (at, shown) = (
            over + heading * progress * 230.0,
            ((1.0 - progress.abs()) * 4.0).clamp(0.0, 1.0),
        );
        let half = [
            (19.0, 0.0),
            (14.0, 3.0),
            (7.0, 3.0),
            (3.0, 20.0),
            (-2.0, 20.0),
            (-2.0, 3.0),
            (-11.0, 2.0),
            (-14.0, 8.0),
            (-17.0, 8.0),
        ];
        let outline = half
            .iter()
            .copied()
            .chain(half.iter().skip(1).rev().map(|&(x, y)| (x, -y)));
        let plane = |at: Point| {
            outline
                .clone()
                .map(|corner| at + heading.rotate(corner.into()))
                .collect::<Vec<_>>()
        };
        self.push(Mark::Fill {
            points: plane(at + Point::new(9.0, 18.0)),
            colour: INK.faded(0.22 * shown),
        });
        self.polygon(
            plane(at),
            palette::livery(setup, side).badge.faded(shown),
            1.2,
            WHITE.faded(shown),
        );
    }
}
