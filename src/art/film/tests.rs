use std::ops::ControlFlow;

use crate::{
    ai::Player,
    art::{
        COUNTER_PICTURE, Layers, Mark, Marks,
        geometry::{Point, centre},
    },
    film::{Sound, Timeline},
    game::Game,
    knowledge::SideView,
    model::{Hex, Side},
    tests::{play, skirmish, under_way},
};

fn blue_reel(game: &Game) -> Timeline {
    Timeline::of_turn(game.film(Some(Side::First), 1).unwrap())
}

fn two_marches_and_a_battle() -> Game {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0)), (id: "b", kind: Armour, at: (0, 2)), (id: "c", kind: Infantry, at: (4, 8), attack: 20)]"#;
    let mut game = skirmish(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (5, 8))]"#,
        "dice: Fixed(6)",
        1,
    );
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
    let timeline = blue_reel(&game);
    assert_eq!(timeline.view_at(timeline.length), game.view(Side::First));
    assert_eq!(timeline.view_at(0.0), timeline.before);
    let clocks: Vec<String> = (0..=100)
        .map(|step| timeline.clock_at(timeline.length * step as f32 / 100.0))
        .collect();
    assert!(clocks.is_sorted(), "{clocks:?}");
    assert_eq!(
        (clocks[0].as_str(), clocks[100].as_str()),
        ("06:00", "10:00")
    );
}

#[test]
fn everyone_moves_at_once() {
    let timeline = blue_reel(&two_marches_and_a_battle());
    let time = timeline.time_of_slice(4.5);
    let (_, counters) = timeline.scene(
        time,
        &timeline.view_at(time),
        None,
        &Layers::default(),
        |_| false,
    );
    let between_hexes: Vec<Hex> = counters
        .iter()
        .filter(|counter| counter.at.distance(centre(counter.hex)) > 5.0)
        .map(|counter| counter.hex)
        .collect();
    assert_eq!(between_hexes, [Hex::new(1, 0), Hex::new(2, 2)]);
}

#[test]
fn a_battle_is_logged_with_what_came_of_it() {
    let timeline = blue_reel(&two_marches_and_a_battle());
    let battle = timeline
        .log
        .iter()
        .find(|entry| entry.battle.is_some())
        .unwrap();
    assert_eq!(
        battle.text,
        "Set-piece attack at (5, 8), 4:1: the defence is broken"
    );
    assert_eq!(
        battle.sequel[..2],
        ["c loses 2 strength in the attack", "d hit for 34 strength"]
    );
}

#[test]
fn what_the_enemy_does_unseen_shows_in_no_text_camera_move_sound_or_pause() {
    let [busy, idle] = [r#""d": Move(to: (15, 4)), "g": Fire(target: (12, 8))"#, ""].map(|orders| {
let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
let red = r#"units: [(id: "d", kind: Infantry, at: (15, 8)), (id: "g", kind: Artillery, at: (14, 8)), (id: "e", kind: Infantry, at: (1, 0))]"#;
let mut game = skirmish("", blue, red, "", 1);
play(&mut game, r#""a": Attack(target: (1, 0))"#, orders);
let timeline = blue_reel(&game);
let spans = (0..timeline.length as u8).map(|second| f32::from(second)..f32::from(second + 1));
let direction: Vec<_> = spans.map(|span| (timeline.camera_target(span.clone()), timeline.sounds(span))).collect();
(timeline.highlights(), timeline.length, timeline.cues, timeline.log, direction)
});
    assert!(
        busy.4
            .contains(&(Some(Hex::new(1, 0)), vec![Sound::Rifles]))
    );
    assert_eq!(busy, idle);
}

#[test]
fn seeking_to_a_moment_gives_the_picture_that_playing_up_to_it_does() {
    let game = under_way("bridgehead", Player::Rush, 6);
    let [played, sought] =
        [(); 2].map(|()| Timeline::of_turn(game.film(Some(Side::First), 3).unwrap()));
    let picture = |timeline: &Timeline, time, view: &SideView| {
        (
            timeline.scene(time, view, None, &Layers::default(), |_| false),
            timeline.fog(time),
        )
    };
    let (mut view, mut shown) = (played.before.clone(), 0);
    let times: Vec<f32> = (0..=60)
        .map(|step| played.length * step as f32 / 60.0)
        .collect();
    let frames = times.iter().map(|&time| {
        played.film[std::mem::replace(&mut shown, played.shown(time))..played.shown(time)]
            .iter()
            .for_each(|(_, report)| view.apply(report));
        picture(&played, time, &view)
    });
    for (frame, &time) in frames.collect::<Vec<_>>().into_iter().zip(&times).rev() {
        assert!(
            frame == picture(&sought, time, &sought.view_at(time)),
            "at {time}"
        );
    }
}

#[test]
fn a_halt_points_to_the_battle_that_caused_it_and_leaves_a_ghost_of_its_route() {
    let (blue, red) = (
        r#"units: [(id: "a", kind: Infantry, at: (4, 4))]"#,
        r#"units: [(id: "d", kind: Armour, at: (5, 4), attack: 20)]"#,
    );
    let mut game = skirmish("", blue, red, "dice: Fixed(4)", 1);
    play(
        &mut game,
        r#""a": Move(to: (4, 1))"#,
        r#""d": Attack(target: (4, 4))"#,
    );
    let timeline = blue_reel(&game);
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
    assert!(
        matches!(halt.why.causes[..], [cause] if timeline.log[cause].text.starts_with("Set-piece attack at (4, 4)"))
    );
    let [before, after] = [halt.cue - 0.01, halt.cue].map(|time| {
        let mut marks = Marks::default();
        timeline.draw_partings(time, &mut marks);
        marks.0.len()
    });
    assert!(before == 0 && after > 0);
}

#[test]
fn a_gif_has_moving_frames() {
    let gif = blue_reel(&two_marches_and_a_battle())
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
    assert!(frames.len() == 40 && frames[39].iter().any(|&index| index != 255));
}

#[test]
fn a_name_hemmed_in_by_counters_clears_the_trench_of_its_garrison_at_any_zoom() {
    let posts = ["(4, 4)", "(4, 5)", "(3, 3)", "(3, 4)", "(5, 3)", "(5, 4)"];
    let units = posts.map(|at| {
        format!(
            r#"(id: "u{}{}", kind: Infantry, at: {at}, dug_in: true)"#,
            &at[1..2],
            &at[4..5]
        )
    });
    let (blue, red) = (
        format!("units: [{}]", units.join(",")),
        r#"units: [(id: "d", kind: Infantry, at: (15, 9))]"#,
    );
    let mut game = skirmish(
        r#"places: [(at: (4, 4), name: "Aubin")]"#,
        &blue,
        red,
        "",
        1,
    );
    play(&mut game, "", "");
    let timeline = blue_reel(&game);
    let (marks, _) = timeline.scene(0.0, &timeline.before, None, &Layers::default(), |_| false);
    let feet = marks.0.iter().filter_map(|mark| match mark {
        Mark::Name {
            at, pivot, style, ..
        } => Some([style.size(), 3.0 * style.size()].map(|size| {
            style.middle(*at, *pivot, size) + Point::Y * 0.4 * size - centre(Hex::new(4, 4))
        })),
        _ => None,
    });
    let feet: Vec<Point> = feet.flatten().collect();
    let is_clear = |foot: Point| foot.x == 0.0 && (-40.0..-COUNTER_PICTURE / 2.0).contains(&foot.y);
    assert!(
        matches!(feet[..], [near, far] if is_clear(near) && is_clear(far)),
        "{feet:?}"
    );
}
