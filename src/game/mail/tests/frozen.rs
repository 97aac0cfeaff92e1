//! A game by letter that an earlier version began. An update must play it on identically.

use std::{fs, path::Path};

use super::{pass, play_to_the_end};
use crate::game::{
    Game,
    mail::{Envelope, Received},
};

#[test]
fn frozen_letters_are_read_and_their_game_plays_on() {
    for name in ["letters-1", "letters-0.2.0"] {
        assert_plays_on(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/frozen")
                .join(name),
        );
    }
}

fn assert_plays_on(folder: &Path) {
    let save = |name: &str| Game::from_bytes(&fs::read(folder.join(name)).unwrap()).unwrap();
    let letter = |number: u32| Envelope::read(&folder.join(format!("{number}.hexletter"))).unwrap();
    assert!(Game::from_letter(&letter(1)).is_ok());

    // Red has answered turn 2. Blue has played that turn, and letter 5 has its hash of what came of it.
    let [mut blue, mut red] = [save("blue.save"), save("red.save")];
    assert_eq!(red.receive(&letter(5)), Ok(Received::News));
    assert!(red.position() == blue.position());
    pass(&mut red, &mut blue);
    pass(&mut blue, &mut red);
    play_to_the_end(&mut [blue, red]);
}
