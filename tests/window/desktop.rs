//! The desktops that the game is tried on. Each is on an X display of its own.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::driver::wait_until;

/// Ends with the test, whether that passes or not.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    /// That of the X server, on which the tests click and look.
    pub display: String,
    /// The game's.
    environment: Vec<(&'static str, String)>,
    processes: Vec<Process>,
    folder: TempDir,
}

impl Desktop {
    /// 1280 by 720, with no window manager.
    pub fn bare() -> Self {
        Self::of_size("1280x720")
    }

    pub fn of_size(size: &str) -> Self {
        // It picks a free display, and prints its number.
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1"])
            .args(["-screen", "0", &format!("{size}x24")])
            .args(["-nolisten", "tcp"])
            .arg("-noreset")
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let output = BufReader::new(server.0.stdout.take().unwrap());
        let display = format!(":{}", output.lines().next().unwrap().unwrap());
        Self {
            environment: vec![("DISPLAY", display.clone())],
            display,
            processes: vec![server],
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.environment.push((variable, value.to_owned()));
        self
    }

    pub fn with_a_window_manager(mut self) -> Self {
        let touch = format!("touch {}/ready", self.folder.path().display());
        self.serve("openbox", &["--startup", &touch], "ready");
        self
    }

    /// Weston fills the X display, and the game is told only of Weston.
    pub fn wayland() -> Self {
        let mut desktop = Self::bare();
        let arguments = [
            "--backend=x11-backend.so",
            "--shell=kiosk-shell.so",
            "--use-pixman",
            "--no-config",
            "--width=1280",
            "--height=720",
            "--socket=wayland",
            "--log=weston.log",
        ];
        desktop.serve("weston", &arguments, "wayland");
        desktop.environment.clear();
        let folder = desktop.folder.path().display().to_string();
        desktop
            .with("XDG_RUNTIME_DIR", &folder)
            .with("WAYLAND_DISPLAY", "wayland")
    }

    /// Starts a program, which makes a file once it is ready.
    fn serve(&mut self, program: &str, arguments: &[&str], file: &str) {
        let folder = self.folder.path();
        let child = Command::new(program)
            .args(arguments)
            .current_dir(folder)
            .env("DISPLAY", &self.display)
            .envs(["HOME", "XDG_RUNTIME_DIR"].map(|variable| (variable, folder)))
            .spawn();
        // They are ended in this order, and so before their server.
        self.processes.insert(0, Process(child.expect(program)));
        wait_until(program, || folder.join(file).exists());
    }

    pub fn start(&self, mut game: Command) -> Process {
        Process(game.envs(self.environment.clone()).spawn().unwrap())
    }
}
