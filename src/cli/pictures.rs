//! `hexreel map` and `hexreel film --gif`: pictures, painted with no display.

use std::{io::Cursor, ops::ControlFlow, path::Path};

use image::{ExtendedColorType, ImageFormat};

use super::{
    Outcome, film,
    output::{self, Sort},
    terminal,
};
use crate::{
    art::{CpuRenderer, Marks, geometry::Area},
    film::Timeline,
    game::Game,
    model::Side,
    scenario::Scenario,
};

pub fn map(scenario: &Path, path: &Path, pixels: u32, shows_units: bool) -> Outcome {
    output::check_replaceable(path, Sort::Png)?;
    let deployed = Scenario::find(scenario)?.deployed;
    let (setup, features) = (&deployed.setup, &deployed.features);
    let marks = if shows_units {
        Marks::deployment(setup, features, deployed.units())
    } else {
        Marks::preview(setup, features)
    };
    let (sheet, mut png) = (Area::of_map(&setup.map), Cursor::new(Vec::new()));
    let picture = CpuRenderer::new(setup, sheet, pixels).print(&marks, None, None, "");
    image::write_buffer_with_format(
        &mut png,
        &picture.pixels,
        picture.width,
        picture.height,
        ExtendedColorType::Rgba8,
        ImageFormat::Png,
    )?;
    output::write(path, png.get_ref(), Sort::Png)
}

pub fn gif(
    game: &Game,
    side: Option<Side>,
    turn: Option<u16>,
    path: &Path,
    pixels: u32,
) -> Outcome {
    output::check_replaceable(path, Sort::Gif)?;
    let timeline = Timeline::of_turn(game.film_of(side, &*film::record(game, side, turn)?)?);
    let bar = terminal::progress_bar("frames", 1);
    let gif = timeline.gif(pixels, |done, count| {
        bar.set_length(count as u64);
        bar.set_position(done as u64);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    output::write(path, &gif?, Sort::Gif)
}
