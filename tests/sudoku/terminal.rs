//! The animation, in a pseudo-terminal whose screen an emulator keeps.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pts, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use vt100::Color;

use crate::{BINARY, CLASSIC, SMALL};

fn file_of(text: &str) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file.rewind().unwrap();
    file
}

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Window {
    pty: Pty,
    /// Held open, so that the terminal's modes outlive the command.
    pts: Pts,
    child: Child,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

/// The puzzle comes on stdin, so every key has to come from the terminal itself.
fn spawn(puzzle: &str, args: &[&str], no_color: &str, size: Size) -> (Pty, Pts, Child) {
    let (pty, pts) = pty_process::blocking::open().unwrap();
    pty.resize(size).unwrap();
    let command = Command::new(BINARY).arg("watch").args(args).stdin(file_of(puzzle));
    let mut command = command.env_clear().env("TERM", "xterm").env("NO_COLOR", no_color);
    let child = command.spawn_borrowed(&pts).unwrap();
    (pty, pts, child)
}

fn ending_of(child: &mut Child) -> ExitStatus {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    _ = child.kill();
    child.wait().unwrap()
}

impl Window {
    fn open(puzzle: &str, args: &[&str]) -> Self {
        Self::with(puzzle, args, "", (24, 80))
    }

    fn with(puzzle: &str, args: &[&str], no_color: &str, (rows, columns): (u16, u16)) -> Self {
        let (pty, pts, child) = spawn(puzzle, args, no_color, Size::new(rows, columns));
        let mut reader = File::from(pty.as_fd().try_clone_to_owned().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { pty, pts, child, output, emulator: vt100::Parser::new(rows, columns, 0) }
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.emulator.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("the screen stayed as:\n{}", self.emulator.screen().contents()),
            }
        }
    }

    #[track_caller]
    fn see(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text));
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.pty.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, columns);
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    fn has_colour(&self) -> bool {
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let mut cells = cells.filter_map(|(row, column)| self.emulator.screen().cell(row, column));
        cells.any(|cell| cell.fgcolor() != Color::Default)
    }

    fn is_cooked(&self) -> bool {
        tcgetattr(&self.pts).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// Waits for the end, and checks that the terminal is as it was.
    #[track_caller]
    fn end(&mut self) -> ExitStatus {
        let status = ending_of(&mut self.child);
        self.until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert!(self.is_cooked());
        status
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn keys_step_pause_and_speed_through_a_search() {
    let mut window = Window::open(CLASSIC, &["--paused"]);
    window.see("5 steps/s, paused").press("n").see("Try 1 in r1c1");
    window.press("\x1b[C").see("Deeper: 1 in r1c1 fits");
    window.press("nn").see("Clash: 1 in r1c3 is blocked by r1c1");
    assert!(window.has_colour());
    window.press("n").see("Undo 1 in r1c3").press("-").see("2 steps/s");
    window.press("++++++++++++").see("full speed, paused");
    window.press(" ").see("Solved after 2647 tries").see("┃ 7 │ 9 │ 1 ┃");
    assert_eq!(window.press("q").end().code(), Some(0));
    window.see("Reading order: solved after 2647 tries");
}

#[test]
fn a_pause_says_how_to_go_on_and_does_not_use_up_the_time_limit() {
    let mut window = Window::open(CLASSIC, &["--paused", "--time-limit", "1"]);
    window.see("space play");
    std::thread::sleep(Duration::from_millis(1200));
    window.press("n").see("Try 1 in r1c1").press(" ").see("space pause");
    assert_eq!(window.end().code(), Some(3));
}

#[test]
fn each_search_can_be_chosen() {
    for (flag, ending) in [("--order=fail-first", "after 298 tries"), ("--propagate", "Infer")] {
        let mut window = Window::open(CLASSIC, &[flag]);
        window.see("q quit").press("++++++++").see("Solved").see(ending);
        assert_eq!(window.press("q").end().code(), Some(0));
    }
}

#[test]
fn without_colour_a_clash_is_marked_in_text() {
    let mut window = Window::with(SMALL, &["--paused"], "1", (24, 80));
    window.see("paused").press("nn").see("┃(1)│!1!┃").see("is blocked by r1c1");
    assert!(!window.has_colour());
}

#[test]
fn the_terminal_is_given_back_after_any_key_or_signal_that_ends_the_show() {
    let open = || {
        let mut window = Window::open(CLASSIC, &[]);
        window.see("q quit");
        assert!(!window.is_cooked() && window.emulator.screen().alternate_screen());
        window
    };
    for key in ["q", "\x03", "\x1b"] {
        assert_eq!(open().press(key).end().code(), Some(3));
    }
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut window = open();
        kill_process(Pid::from_child(&window.child), signal).unwrap();
        assert_eq!(window.end().signal(), Some(signal.as_raw()));
    }
    assert_eq!(Window::open(CLASSIC, &["--time-limit", "0.1"]).end().code(), Some(3));
}

#[test]
fn closing_the_window_ends_the_command() {
    let (mut pty, pts, mut child) = spawn(CLASSIC, &["--paused"], "", Size::new(24, 80));
    pty.read_exact(&mut [0; 200]).unwrap();
    drop((pty, pts));
    assert_ne!(ending_of(&mut child).signal(), Some(Signal::KILL.as_raw()));
}

#[test]
fn the_grid_follows_the_size_of_the_window() {
    let mut window = Window::open(CLASSIC, &["--paused"]);
    window.see("┃   │ 9 │   ┃").resize(16, 40).see("│ . 9 . │");
    window.resize(10, 30).see("too small").see("needs 40x16");
    window.resize(30, 100).see("┃   │ 9 │   ┃");
}

#[test]
fn a_window_that_is_too_small_is_refused() {
    let mut window = Window::with(CLASSIC, &[], "", (15, 80));
    assert_eq!(window.see("it is 80x15, and needs 40x16").end().code(), Some(2));
}

#[test]
fn a_16x16_fits_the_usual_window() {
    let empty = format!("{:?}", [[0; 16]; 16]);
    Window::open(&empty, &["--paused"]).see("q quit").press("n").see("│  1  .  .  . │");
}
