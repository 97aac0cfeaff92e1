//! On Windows a virus scanner or OneDrive holds a file for a moment after it changes, and nothing
//! can take its place until they let go.

use std::{io, thread, time::Duration};

/// The waits between tries, in milliseconds.
const WAITS: [u64; 6] = [10, 30, 60, 150, 300, 600];
/// Access denied, and a sharing or a lock violation.
const HELD_ON_WINDOWS: [i32; 3] = [5, 32, 33];

pub fn patiently<T>(work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_held = |error: &io::Error| {
        cfg!(windows)
            && error
                .raw_os_error()
                .is_some_and(|code| HELD_ON_WINDOWS.contains(&code))
    };
    retry(work, is_held, thread::sleep)
}

fn retry<T>(
    mut work: impl FnMut() -> io::Result<T>,
    may_pass: impl Fn(&io::Error) -> bool,
    wait: impl Fn(Duration),
) -> io::Result<T> {
    for milliseconds in WAITS {
        match work() {
            Err(error) if may_pass(&error) => wait(Duration::from_millis(milliseconds)),
            outcome => return outcome,
        }
    }
    work()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{self, ResourceBusy, StorageFull};

    use super::*;

    /// The try that succeeds, if the first few fail.
    fn tries(failures: u32, kind: ErrorKind) -> Result<u32, ErrorKind> {
        let mut tries = 0;
        let work = || {
            tries += 1;
            if tries > failures {
                Ok(tries)
            } else {
                Err(kind.into())
            }
        };
        retry(work, |error| error.kind() == ResourceBusy, |_| {}).map_err(|error| error.kind())
    }

    #[test]
    fn only_a_held_file_is_tried_again_and_not_for_ever() {
        assert_eq!(tries(6, ResourceBusy), Ok(7));
        assert_eq!(tries(7, ResourceBusy), Err(ResourceBusy));
        assert_eq!(tries(1, StorageFull), Err(StorageFull));
    }
}
