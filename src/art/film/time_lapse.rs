//! A whole battle as a short GIF: the armies, the battles and the moving front.

use std::ops::ControlFlow;

use gif::EncodingError;

use super::{
    gif::area_around,
    gif_writer::{GifWriter, Still},
};
use crate::{
    art::{CpuRenderer, Lens, Marks, Picture, geometry::centre},
    film::Timeline,
    model::Bounds,
};

/// In hundredths of a second, as GIF counts them.
const FRAME_DELAY: u16 = 13;
const LAST_FRAME_DELAY: u16 = 300;
/// A long battle has fewer frames to a turn, but never less than one.
const MOST_FRAMES: usize = 120;
const MOST_FRAMES_A_TURN: usize = 12;
/// The radius of the mark of a battle, in pixels.
const BATTLE_RADIUS: f32 = 8.0;

#[derive(Debug, thiserror::Error)]
pub enum TimeLapseError<E> {
    #[error(transparent)]
    Film(E),
    #[error(transparent)]
    Encoding(#[from] EncodingError),
}

/// `film_of` opens each turn from 1 to `turns`, which is at least 1. Only one is held at a time.
/// `progress` is as for [`Timeline::gif`].
pub fn time_lapse<E>(
    turns: u16,
    mut film_of: impl FnMut(u16) -> Result<Timeline, E>,
    pixels: u32,
    mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
) -> Result<Vec<u8>, TimeLapseError<E>> {
    let mut open = |turn| film_of(turn).map_err(TimeLapseError::Film);
    let mut corners = Vec::new();
    for turn in 1..=turns {
        let bounds = open(turn)?.bounds_of_action();
        corners.extend(
            bounds
                .into_iter()
                .flat_map(|it| [it.top_left, it.bottom_right]),
        );
    }
    let first = open(1)?;
    let setup = &first.before.setup;
    let mut renderer =
        CpuRenderer::new(setup, area_around(Bounds::of(corners), &setup.map), pixels).for_a_film();
    let samples = [
        lapse_frame(&first, 0.5, 0.0, &mut renderer),
        lapse_frame(&open(turns)?, 1.0, 0.0, &mut renderer),
    ];
    let mut writer = GifWriter::new(renderer, &samples)?;
    let frames_a_turn = (MOST_FRAMES / usize::from(turns)).clamp(1, MOST_FRAMES_A_TURN);
    let frames = frames_a_turn * usize::from(turns);
    let step = 1.0 / frames_a_turn as f32;
    let numbers: Vec<usize> = (1..=frames_a_turn).collect();
    let mut done = 0;
    for turn in 1..=turns {
        let timeline = open(turn)?;
        let paint = |&number: &usize, renderer: &mut CpuRenderer| {
            let share = number as f32 * step;
            let is_last = turn == turns && number == frames_a_turn;
            Still {
                picture: lapse_frame(&timeline, share, share - 2.0 * step, renderer),
                delay: if is_last {
                    LAST_FRAME_DELAY
                } else {
                    FRAME_DELAY
                },
            }
        };
        let written = || {
            done += 1;
            progress(done, frames)
        };
        if writer.add(&numbers, paint, written)?.is_break() {
            break;
        }
    }
    Ok(writer.finish()?)
}

/// The board when a share of a turn's film has run, with the battles since an earlier share. Fog
/// and night are left out, since they would change every pixel.
fn lapse_frame(timeline: &Timeline, share: f32, since: f32, renderer: &mut CpuRenderer) -> Picture {
    let time = timeline.length * share;
    let view = timeline.view_at(time);
    let zoom = renderer.scale();
    let mut marks = Marks::default();
    marks.front(&view, &timeline.ground.shares_at(time), zoom);
    marks.signposts(&view);
    let counters = timeline.counters_at(
        time,
        &view,
        Lens {
            zoom,
            ..Lens::default()
        },
        |_| false,
    );
    marks.counters(counters.iter(), |_| false);
    for entry in &timeline.log {
        if let Some(at) = entry.at
            && entry.is_ground_battle()
            && (timeline.length * since..time).contains(&entry.cue)
        {
            marks.flash(centre(at), BATTLE_RADIUS / zoom);
        }
    }
    let setup = &view.setup;
    let turn = timeline.turn();
    let date = setup.calendar.time(turn, 0).strftime("%-d %B %Y");
    renderer.print(
        &marks,
        None,
        None,
        &format!("{}  ·  {date}  ·  Turn {turn}", setup.name),
    )
}
