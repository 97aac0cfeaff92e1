//! Working out a battle's odds, for the resolver and for previews alike.

use crate::model::{
    BattleKind, Feature, Ground, Hex, Intensity, Kind, Line, Modifier, Odds, OddsBreakdown, Power,
    Role, Stores, Unit, UnitId, Way,
};

/// A defender, with what it is doing this turn.
#[derive(Clone, Copy)]
pub struct Defender<'a> {
    pub unit: &'a Unit,
    pub marching: bool,
    /// An Attack order takes a unit out of its trenches.
    pub attacking: bool,
}

pub struct OddsInput<'a> {
    pub ground: Ground<'a>,
    /// Never an overrun: that is what a meeting or move battle becomes at high odds.
    pub kind: BattleKind,
    pub at: Hex,
    pub intensity: Intensity,
    pub attackers: Vec<&'a Unit>,
    pub firers: Vec<&'a Unit>,
    /// The attacking side's.
    pub stores: &'a Stores,
    pub defenders: Vec<Defender<'a>>,
    pub defensive_fire: Vec<&'a Unit>,
}

impl OddsInput<'_> {
    pub fn odds_breakdown(&self) -> OddsBreakdown<UnitId> {
        let tables = self.ground.tables;
        let troops = self.attackers.iter().map(|unit| {
            line(
                unit,
                Role::Troops,
                unit.attack_power(tables),
                self.assault(unit),
            )
        });
        let fire = |unit: &Unit, modifiers| {
            line(
                unit,
                Role::of_firer(unit.kind()),
                unit.attack_power(tables),
                modifiers,
            )
        };
        let defenders = self.defenders.iter().map(|defender| {
            line(
                defender.unit,
                Role::Troops,
                defender.unit.defence_power(tables),
                self.shelter(defender),
            )
        });
        OddsBreakdown {
            attack: troops
                .chain(
                    self.firers
                        .iter()
                        .map(|unit| fire(unit, self.ammunition(unit).collect())),
                )
                .collect(),
            defence: defenders
                .chain(
                    self.defensive_fire
                        .iter()
                        .map(|unit| fire(unit, Vec::new())),
                )
                .collect(),
            quality: self.quality(),
        }
    }

    fn terrain_counts(&self) -> bool {
        !matches!(self.kind, BattleKind::Meeting | BattleKind::Ambush)
    }

    fn ammunition(&self, unit: &Unit) -> impl Iterator<Item = (Modifier, u16)> {
        self.stores
            .has_ammunition(unit)
            .then_some((Modifier::Ammunition, self.ground.tables.combat.ammunition))
            .into_iter()
    }

    fn assault(&self, unit: &Unit) -> Vec<(Modifier, u16)> {
        let Ground { map, tables, .. } = self.ground;
        let combat = &tables.combat;
        let crosses = |way| {
            self.kind != BattleKind::Meeting
                && unit.at().is_some_and(|from| {
                    from.dir_to(self.at)
                        .is_some_and(|dir| map.has(way, from, dir))
                })
        };
        let into_cover = unit.kind() == Kind::Armour
            && self.terrain_counts()
            && tables.terrain[&map.terrain[self.at]].cover;
        let crossing = if unit.at().is_some_and(|from| map.is_water(from)) {
            Some((Modifier::FromTheSea, tables.landing.from_the_sea))
        } else if crosses(Way::River) {
            Some((Modifier::AcrossRiver, combat.across_river))
        } else {
            crosses(Way::Stream).then_some((Modifier::AcrossStream, combat.across_stream))
        };
        [
            Some((
                Modifier::Intensity(self.intensity),
                tables.intensities[&self.intensity].attack,
            )),
            (self.kind == BattleKind::Ambush).then_some((Modifier::Ambush, combat.ambush)),
            crossing,
            into_cover.then_some((Modifier::ArmourIntoCover, combat.armour_into_cover)),
        ]
        .into_iter()
        .flatten()
        .chain(self.ammunition(unit))
        .collect()
    }

    fn shelter(
        &self,
        &Defender {
            unit,
            marching,
            attacking,
        }: &Defender,
    ) -> Vec<(Modifier, u16)> {
        let Ground { map, tables, .. } = self.ground;
        let (terrain, works_count) = (map.terrain[self.at], self.kind != BattleKind::Meeting);
        [
            (
                self.terrain_counts(),
                Modifier::Terrain(terrain),
                tables.terrain[&terrain].defence,
            ),
            (
                works_count && unit.dug_in && !attacking,
                Modifier::DugIn,
                tables.combat.dug_in,
            ),
            (
                works_count && self.ground.has(Feature::Fort(self.at, unit.side())),
                Modifier::Fort,
                tables.combat.fort,
            ),
            (marching, Modifier::Marching, tables.combat.marching),
        ]
        .into_iter()
        .filter_map(|(applies, modifier, percent)| applies.then_some((modifier, percent)))
        .collect()
    }

    /// 1 + step × the difference in mean quality, as a fraction; inverted if the defenders are
    /// better.
    fn quality(&self) -> (u64, u64) {
        let attackers = if self.attackers.is_empty() {
            &self.firers
        } else {
            &self.attackers
        };
        let (attacking, defending) = (attackers.len() as u64, self.defenders.len() as u64);
        let attack: u64 = attackers
            .iter()
            .map(|unit| u64::from(unit.profile.quality) * defending)
            .sum();
        let defence: u64 = self
            .defenders
            .iter()
            .map(|it| u64::from(it.unit.profile.quality) * attacking)
            .sum();
        if attack == defence {
            return (1, 1);
        }
        let weight = if self.kind == BattleKind::Meeting {
            2
        } else {
            1
        };
        let even = 100 * attacking * defending;
        let better = even
            + weight * u64::from(self.ground.tables.combat.quality_step) * attack.abs_diff(defence);
        if attack > defence {
            (better, even)
        } else {
            (even, better)
        }
    }
}

pub fn line(
    unit: &Unit,
    role: Role,
    power: Power,
    mut modifiers: Vec<(Modifier, u16)>,
) -> Line<UnitId> {
    modifiers.retain(|&(_, percent)| percent != 100);
    Line {
        who: unit.id,
        role,
        from: unit.firing_point(),
        power,
        modifiers,
    }
}

impl<Who> Line<Who> {
    /// The power with its modifiers, for reports.
    pub fn modified(&self) -> Power {
        let power = self.numerator() / 100u128.pow(Self::MOST_MODIFIERS);
        Power(u64::try_from(power).unwrap_or(u64::MAX))
    }

    /// The power with its modifiers and nothing rounded, over the denominator that all lines share.
    fn numerator(&self) -> u128 {
        let missing_modifiers = Self::MOST_MODIFIERS - self.modifiers.len() as u32;
        let mut numerator = u128::from(self.power.0) * 100u128.pow(missing_modifiers);
        for &(_, percent) in &self.modifiers {
            numerator = numerator.saturating_mul(percent.into());
        }
        numerator
    }
}

impl<Who> OddsBreakdown<Who> {
    pub fn odds(&self) -> Odds {
        let (attack_quality, defence_quality) = self.quality;
        let attack = total(&self.attack).saturating_mul(attack_quality.into());
        let defence = total(&self.defence).saturating_mul(defence_quality.into());
        Odds::new(attack, defence)
    }
}

fn total<Who>(lines: &[Line<Who>]) -> u128 {
    lines
        .iter()
        .map(Line::numerator)
        .fold(0, u128::saturating_add)
}
