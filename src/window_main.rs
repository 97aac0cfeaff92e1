//! `hexreel open`, as a program of its own. Windows gives a console to a program or to none of its
//! runs, and the commands need one.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    hexreel::window_main()
}
