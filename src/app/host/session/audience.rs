//! Whose messages are read out at the open board of a Reactive game.

use crate::{
    knowledge::{Film, Report},
    model::Side,
};

/// The film that the people at the screen share: with the messages for each of them, and none that
/// is for the computer alone. The sides' films differ in nothing else.
pub fn shared_film<E>(
    humans: &[Side],
    film_of: impl Fn(Side) -> Result<Film, E>,
) -> Result<Film, E> {
    match *humans {
        [] => {
            let mut film = film_of(Side::First)?;
            film.retain(|(_, report)| !is_private(report));
            Ok(film)
        }
        [side] => film_of(side),
        [first, second, ..] => Ok(with_messages_of(film_of(first)?, film_of(second)?)),
    }
}

/// Each of the other film's messages keeps its place among the reports that both have.
fn with_messages_of(film: Film, other: Film) -> Film {
    let mut merged = Film::new();
    let mut rest = film.into_iter().peekable();
    for (stamp, report) in other {
        while let Some(message) = rest.next_if(|(_, report)| is_private(report)) {
            merged.push(message);
        }
        if is_private(&report) {
            merged.push((stamp, report));
        } else {
            merged.extend(rest.next());
        }
    }
    merged.extend(rest);
    merged
}

fn is_private(report: &Report) -> bool {
    matches!(report, Report::Message { to: Some(_), .. })
}
