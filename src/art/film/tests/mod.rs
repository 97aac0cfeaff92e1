//! Tests of a film's timing, log and pictures, on small games.

mod second_edition;
mod story;

use std::ops::{ControlFlow, Range};

use crate::{
    ai::Player,
    art::{
        CpuRenderer, Fog, Layers, Lens, Mark, Marks, Placed,
        geometry::{Area, centre},
    },
    film::{Entry, Sound, Timeline},
    game::Game,
    knowledge::SideView,
    model::{Bounds, Hex, Side},
    tests::{play, skirmish, under_way},
};

fn blue_timeline(game: &Game) -> Timeline {
    crate::tests::timeline(game, Side::First, 1)
}

fn plain_scene(timeline: &Timeline, time: f32, view: &SideView) -> (Marks, Vec<Placed>) {
    timeline.scene(time, view, Lens::default(), &Layers::default(), |_| false)
}

/// The first line of the log that has these words.
fn line<'a>(timeline: &'a Timeline, words: &str) -> &'a Entry {
    let found = timeline.log.iter().find(|entry| entry.text.contains(words));
    found.unwrap_or_else(|| panic!("no {words:?} in {:?}", texts(timeline)))
}

fn texts(timeline: &Timeline) -> Vec<&str> {
    timeline.log.iter().map(|entry| &*entry.text).collect()
}

/// Whether these words float over the board while a line of the log is news.
fn is_tagged(timeline: &Timeline, entry: &Entry, words: &str) -> bool {
    let time = entry.best_moment();
    let (marks, _) = plain_scene(timeline, time, &timeline.view_at(time));
    let mut marks = marks.0.iter();
    marks.any(|mark| matches!(mark, Mark::Tag { text, .. } if text == words))
}

fn two_marches_and_a_battle() -> Game {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (0, 0)),
        (id: "b", kind: Armour, at: (0, 2)),
        (id: "c", kind: Infantry, at: (4, 8), attack: 20),
    ]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 8))]"#;
    let mut game = skirmish("", blue, red, "dice: Fixed(6)", 1);
    play(
        &mut game,
        r#""a": Move(to: (4, 0)), "b": Move(to: (8, 2)), "c": Attack(target: (5, 8), advance: true)"#,
        "",
    );
    game
}

#[test]
fn the_last_frame_is_the_plotting_map_and_the_clock_runs_forward() {
    let game = two_marches_and_a_battle();
    let timeline = blue_timeline(&game);
    assert_eq!(timeline.view_at(timeline.length), game.view(Side::First));
    assert_eq!(timeline.view_at(0.0), timeline.before);
    let clocks: Vec<String> = (0..=100)
        .map(|step| timeline.clock_at(timeline.length * step as f32 / 100.0))
        .collect();
    assert!(clocks.is_sorted(), "{clocks:?}");
    assert_eq!(clocks[0], "06:00");
    assert_eq!(clocks[100], "10:00");
}

#[test]
fn everyone_moves_at_once() {
    let timeline = blue_timeline(&two_marches_and_a_battle());
    let time = timeline.time_of_slice(4.5);
    let (_, counters) = plain_scene(&timeline, time, &timeline.view_at(time));
    let between_hexes: Vec<Hex> = counters
        .iter()
        .filter(|counter| counter.at.distance(centre(counter.hex)) > 5.0)
        .map(|counter| counter.hex)
        .collect();
    assert_eq!(between_hexes, [Hex::new(1, 0), Hex::new(2, 2)]);
}

#[test]
fn a_battle_is_logged_with_what_came_of_it() {
    let timeline = blue_timeline(&two_marches_and_a_battle());
    let battle = timeline
        .log
        .iter()
        .find(|entry| entry.battle.is_some())
        .unwrap();
    assert_eq!(battle.text, "c routs d at (5, 8)");
    assert_eq!(
        battle.sequel[..2],
        ["c loses 2 strength in the attack", "d hit for 34 strength"]
    );
}

/// Everything about a film that a player could notice, apart from its pictures.
#[derive(Debug, PartialEq)]
struct Presentation {
    highlights: Vec<Range<f32>>,
    shots: Vec<Bounds>,
    length: f32,
    cues: Vec<f32>,
    log: Vec<Entry>,
    seconds: Vec<Second>,
}

#[derive(Debug, PartialEq)]
struct Second {
    camera_target: Option<Hex>,
    sounds: Vec<Sound>,
}

/// Blue attacks a neighbour, while two red units far away follow `red_orders`.
fn presentation_to_blue(red_orders: &str) -> Presentation {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [
        (id: "d", kind: Infantry, at: (15, 8)),
        (id: "g", kind: Artillery, at: (14, 8)),
        (id: "e", kind: Infantry, at: (1, 0)),
    ]"#;
    let mut game = skirmish("", blue, red, "", 1);
    play(&mut game, r#""a": Attack(target: (1, 0))"#, red_orders);
    let timeline = blue_timeline(&game);
    let mut seconds = Vec::new();
    for second in 0..timeline.length as u8 {
        let span = f32::from(second)..f32::from(second + 1);
        seconds.push(Second {
            camera_target: timeline.camera_target(span.clone()),
            sounds: timeline.sounds(span),
        });
    }
    Presentation {
        highlights: timeline.highlights(),
        shots: timeline.shots.iter().map(|shot| shot.bounds).collect(),
        length: timeline.length,
        cues: timeline.cues,
        log: timeline.log,
        seconds,
    }
}

#[test]
fn what_the_enemy_does_unseen_shows_in_no_text_camera_move_sound_or_pause() {
    let busy = presentation_to_blue(r#""d": Move(to: (15, 4)), "g": Fire(target: (12, 8))"#);
    let idle = presentation_to_blue("");
    let attack = Second {
        camera_target: Some(Hex::new(1, 0)),
        sounds: vec![Sound::Rifles],
    };
    assert!(busy.seconds.contains(&attack));
    assert_eq!(busy, idle);
}

#[derive(PartialEq)]
struct Frame {
    time: f32,
    marks: Marks,
    counters: Vec<Placed>,
    fog: Fog,
}

fn frame(timeline: &Timeline, time: f32, view: &SideView) -> Frame {
    let (marks, counters) = plain_scene(timeline, time, view);
    Frame {
        time,
        marks,
        counters,
        fog: timeline.fog(time),
    }
}

#[test]
fn seeking_to_a_moment_gives_the_picture_that_playing_up_to_it_does() {
    let game = under_way("bridgehead", Player::Rush, 6);
    let played = crate::tests::timeline(&game, Side::First, 3);
    let sought = crate::tests::timeline(&game, Side::First, 3);

    let mut frames = Vec::new();
    let mut view = played.before.clone();
    let mut shown = 0;
    for step in 0..=60 {
        let time = played.length * step as f32 / 60.0;
        for (_, report) in &played.film[shown..played.shown(time)] {
            view.apply(report);
        }
        shown = played.shown(time);
        frames.push(frame(&played, time, &view));
    }

    for expected in frames.into_iter().rev() {
        let time = expected.time;
        let found = frame(&sought, time, &sought.view_at(time));
        assert!(found == expected, "at {time}");
    }
}

#[test]
fn a_halt_points_to_the_battle_that_caused_it_and_leaves_a_ghost_of_its_route() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4))]"#;
    let red = r#"units: [(id: "d", kind: Armour, at: (5, 4), attack: 20)]"#;
    let mut game = skirmish("", blue, red, "dice: Fixed(4)", 1);
    play(
        &mut game,
        r#""a": Move(to: (4, 1))"#,
        r#""d": Attack(target: (4, 4))"#,
    );
    let timeline = blue_timeline(&game);
    let halt = timeline
        .log
        .iter()
        .find(|entry| entry.text.contains("thrown back"))
        .unwrap();
    assert_eq!(
        halt.question.as_deref(),
        Some("Why did a give up its order?")
    );
    assert_eq!(halt.why.reasons[0], "Its order was: Move to (4, 1).");
    assert_eq!(halt.why.causes.len(), 1);
    let cause = &timeline.log[halt.why.causes[0]];
    assert_eq!(cause.text, "d routs a at (4, 4)");

    let mut marks = Marks::default();
    timeline.draw_abandoned_orders(halt.cue - 0.01, &mut marks);
    assert!(marks.0.is_empty());
    timeline.draw_abandoned_orders(halt.cue, &mut marks);
    assert!(!marks.0.is_empty());
}

#[test]
fn a_gif_has_moving_frames() {
    let gif = blue_timeline(&two_marches_and_a_battle())
        .gif(200, |done, _| {
            if done < 40 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
        .unwrap();
    let frames: Vec<_> = gif::Decoder::new(&gif[..])
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().buffer)
        .collect();
    assert_eq!(frames.len(), 40);
    assert!(frames[39].iter().any(|&index| index != 255));
}

#[test]
fn a_gif_is_the_same_on_any_number_of_cores() {
    let timeline = blue_timeline(&two_marches_and_a_battle());
    let on_cores = |cores| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build();
        let gif = || timeline.gif(200, |_, _| ControlFlow::Continue(()));
        pool.unwrap().install(gif).unwrap()
    };
    assert!(on_cores(1) == on_cores(3));
}

#[test]
fn a_films_frames_look_as_single_pictures_do() {
    let timeline = blue_timeline(&two_marches_and_a_battle());
    let setup = &timeline.before.setup;
    let mut single = CpuRenderer::new(setup, Area::of_map(&setup.map), 500);
    let mut filming = single.clone().for_a_film();
    for step in 0..20 {
        let time = timeline.length * step as f32 / 20.0;
        let (marks, _) = plain_scene(&timeline, time, &timeline.view_at(time));
        let [single, filmed] = [&mut single, &mut filming]
            .map(|renderer| renderer.print(&marks, None, None, "").pixels);
        let differences = single
            .iter()
            .zip(filmed)
            .map(|(one, other)| one.abs_diff(other));
        // Each of a glow's rings is rounded, in one order or the other.
        assert!(differences.max() < Some(12), "at {time}");
    }
}

#[test]
fn a_map_of_one_column_has_a_gif() {
    let rows = format!("rows: {:?}", ["."; 512]);
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (0, 511))]"#;
    let mut game = skirmish(&rows, blue, red, "", 1);
    play(&mut game, "", "");
    let gif = blue_timeline(&game)
        .gif(200, |_, _| ControlFlow::Break(()))
        .unwrap();
    assert_eq!(gif::Decoder::new(&gif[..]).unwrap().width(), 1);
}
