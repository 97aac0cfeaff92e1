//! The small pictures that tell one kind of event from another at a glance.

use crate::{
    art::{
        ArrowStyle, Marks,
        geometry::{Point, centre, circle, ease, length, stretch},
        mark::star,
        palette::{self, ATTACK, GOLD, INK, MARCH, PAPER, WHITE, rgb},
    },
    model::{BattleKind, Change, Supply},
};

impl Marks {
    /// What sets a battle off the march apart from a set piece. `from` is where its attackers stand.
    pub fn manner_of_battle(
        &mut self,
        kind: BattleKind,
        from: Point,
        at: Point,
        age: f32,
        shown: f32,
    ) {
        let heading = (at - from).normalize_or_zero();
        match kind {
            BattleKind::Meeting => self.arrow(
                vec![at + heading.perp() * 30.0, from + heading.perp() * 30.0],
                (4.0, 20.0),
                ArrowStyle {
                    colour: MARCH.faded(shown),
                    width: 6.0,
                    dash: None,
                },
            ),
            BattleKind::Overrun => {
                for rank in 0..3 {
                    let tip = at + heading * (30.0 + 13.0 * rank as f32) * ease(age / 1.2);
                    let wing = |side: f32| tip - heading * 12.0 + heading.perp() * 17.0 * side;
                    self.line(vec![wing(-1.0), tip, wing(1.0)], 5.0, ATTACK.faded(shown));
                }
            }
            BattleKind::Ambush => {
                for out in circle(Point::ZERO, 1.0).into_iter().skip(6).step_by(12) {
                    let tip = at + out * (72.0 - 38.0 * ease(age / 0.5));
                    self.polygon(
                        vec![
                            tip,
                            tip + out * 20.0 + out.perp() * 9.0,
                            tip + out * 20.0 - out.perp() * 9.0,
                        ],
                        GOLD.faded(shown),
                        1.6,
                        INK.faded(shown),
                    );
                }
            }
            BattleKind::SetPiece
            | BattleKind::Bombardment
            | BattleKind::AntiAir
            | BattleKind::Move => {}
        }
    }

    /// `grown` runs from 0 to 1 as the picture is drawn.
    pub fn vignette(&mut self, change: &Change, at: Point, grown: f32, shown: f32) {
        match *change {
            Change::HeldUp { towards, .. } => {
                let (gate, across) = (
                    at.midpoint(centre(towards)),
                    (centre(towards) - at).normalize_or_zero().perp() * 20.0,
                );
                self.line(vec![gate - across, gate + across], 8.0, WHITE.faded(shown));
                self.dashed(
                    &[gate - across, gate + across],
                    6.0,
                    ATTACK.faded(shown),
                    (8.0, 8.0),
                );
            }
            Change::DugIn => {
                let trench = star(at, 14, 41.0, 35.0);
                self.line(
                    stretch(&trench, 0.0, length(&trench) * grown),
                    3.4,
                    rgb(0x5a3a1a).faded(shown),
                );
            }
            Change::Supply(state) if state != Supply::Supplied => {
                let (ring, colour) = (
                    circle(at, 62.0 - 24.0 * grown),
                    palette::of_supply(state).faded(shown),
                );
                self.dashed(
                    &ring,
                    4.0,
                    colour,
                    (16.0, if state == Supply::Extended { 22.0 } else { 5.0 }),
                );
            }
            Change::Dropped { .. } => {
                let top = at - Point::Y * (74.0 - 26.0 * grown);
                let canopy: Vec<Point> = circle(top, 19.0)
                    .into_iter()
                    .skip(24)
                    .chain([top + Point::X * 19.0])
                    .collect();
                [-19.0, 0.0, 19.0].into_iter().for_each(|across| {
                    self.line(
                        vec![top + Point::X * across, top + Point::Y * 26.0],
                        1.2,
                        INK.faded(shown),
                    )
                });
                self.polygon(
                    canopy,
                    PAPER.mixed(WHITE, 0.7).faded(shown),
                    1.4,
                    INK.faded(shown),
                );
            }
            _ => {}
        }
    }
}
