//! Pacing and keys. The search calls in at each step, and waits here until its next one is due.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use csp_sudoku::Scene;

use super::screen::{Pace, Screen};
use super::terminal::{self, Terminal};

/// Steps a second. One notch above the last is as fast as the search can go.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 30, 100, 300, 1_000, 10_000, 100_000];
const FIRST_SPEED: usize = 2;
const FRAME: Duration = Duration::from_millis(33);
/// The shortest wait in which a key is sure to be seen.
const GLANCE: Duration = Duration::from_millis(1);

pub struct Player<'a> {
    terminal: Terminal,
    screen: Screen<'a>,
    speed: usize,
    is_paused: bool,
    has_quit: bool,
    time_limit: Option<Duration>,
    started_at: Instant,
    /// The time spent paused, or in a window that is too small. The limit does not count it.
    held_for: Duration,
    /// When the search was last let go on.
    released_at: Instant,
    /// How many more steps may pass unseen, if they come within this frame.
    unseen: u32,
}

impl<'a> Player<'a> {
    pub fn new(
        terminal: Terminal,
        screen: Screen<'a>,
        is_paused: bool,
        time_limit: Option<Duration>,
    ) -> Self {
        let now = Instant::now();
        Self {
            terminal,
            screen,
            speed: FIRST_SPEED,
            is_paused,
            has_quit: false,
            time_limit,
            started_at: now,
            held_for: Duration::ZERO,
            released_at: now,
            unseen: 0,
        }
    }

    /// Returns once the next step is due, or the user or the time limit has ended the show.
    pub fn play(&mut self, scene: &Scene) -> io::Result<ControlFlow<()>> {
        self.screen.log(scene.step());
        if self.unseen > 0 && self.released_at.elapsed() < FRAME {
            self.unseen -= 1;
            return Ok(ControlFlow::Continue(()));
        }
        let since = self.released_at;
        self.unseen = loop {
            let frame_began = Instant::now();
            let pace =
                if self.is_paused { Pace::Paused(self.rate()) } else { Pace::Playing(self.rate()) };
            let is_held = !self.draw(scene, pace)? || self.is_paused;
            let (steps, interval) = self.stride();
            let wait = if is_held { FRAME } else { interval.saturating_sub(since.elapsed()) };
            let wants_a_step = self.listen(wait.clamp(GLANCE, FRAME))?;
            if is_held {
                self.held_for += frame_began.elapsed();
            }
            if self.has_quit || self.is_out_of_time() {
                return Ok(ControlFlow::Break(()));
            } else if wants_a_step {
                break 0;
            } else if !is_held && !self.is_paused && since.elapsed() >= interval {
                break steps - 1;
            }
        };
        self.released_at = Instant::now();
        Ok(ControlFlow::Continue(()))
    }

    /// Leaves the ending on show until the user quits, then gives the terminal back.
    pub fn finish(mut self, end: &Scene) -> io::Result<()> {
        self.screen.log(end.step());
        while !self.has_quit && !self.is_out_of_time() {
            self.draw(end, Pace::Over)?;
            self.listen(10 * FRAME)?;
        }
        Ok(())
    }

    fn is_out_of_time(&self) -> bool {
        self.time_limit
            .is_some_and(|limit| self.started_at.elapsed().saturating_sub(self.held_for) >= limit)
    }

    fn rate(&self) -> Option<u32> {
        SPEEDS.get(self.speed).copied()
    }

    /// How many steps go into one frame, and how long that frame lasts.
    fn stride(&self) -> (u32, Duration) {
        self.rate().map_or((u32::MAX, Duration::ZERO), |rate| {
            let steps = (FRAME * rate).as_secs().max(1) as u32;
            (steps, Duration::from_secs(steps.into()) / rate)
        })
    }

    /// Says whether the scene fitted.
    fn draw(&mut self, scene: &Scene, pace: Pace) -> io::Result<bool> {
        let size = terminal::size()?;
        self.terminal.draw(self.screen.compose(scene, pace, size))?;
        Ok(self.screen.shortfall(size).is_none())
    }

    /// Waits for a key and obeys it. Says whether it asked for a single step.
    fn listen(&mut self, wait: Duration) -> io::Result<bool> {
        match event::poll(wait)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if !key.is_release() => return Ok(self.obey(key)),
            Some(Event::Resize(..)) => self.terminal.forget(),
            _ => {}
        }
        Ok(false)
    }

    fn obey(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> bool {
        match code {
            KeyCode::Char('c') if modifiers.contains(KeyModifiers::CONTROL) => self.has_quit = true,
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => self.has_quit = true,
            KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => self.speed = SPEEDS.len().min(self.speed + 1),
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('n') | KeyCode::Right | KeyCode::Enter => {
                self.is_paused = true;
                return true;
            }
            _ => {}
        }
        false
    }
}
