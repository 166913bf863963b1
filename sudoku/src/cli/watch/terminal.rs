//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

/// Columns and rows.
pub type Size = (usize, usize);

pub fn size() -> io::Result<Size> {
    terminal::size().map(|(columns, rows)| (columns.into(), rows.into()))
}

/// Whether there is anything to give back. Leaving twice would move the cursor.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, raw and on its alternate screen until this is dropped.
pub struct Terminal {
    shown: Vec<String>,
}

impl Terminal {
    pub fn take_over() -> io::Result<Self> {
        // A drop would come too late for a panic: its message would vanish with the screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let mut stdout = io::stdout().lock();
        #[cfg(unix)]
        give_back_on_signals()?;

        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::Relaxed);
        let taken = Self { shown: Vec::new() };
        execute!(stdout, EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(taken)
    }

    /// Shows a line on each row, writing only those that have changed.
    pub fn draw(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) {
                queue!(bytes, MoveTo(0, row as u16), Clear(ClearType::CurrentLine), Print(line))?;
            }
        }
        self.shown = lines;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes)?;
        stdout.flush()
    }

    /// Makes the next draw a whole one, as after a resize.
    pub fn forget(&mut self) {
        self.shown.clear();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// A terminal that refuses is past helping, so errors are dropped.
fn give_back() {
    let mut stdout = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        _ = execute!(stdout, SetAttribute(Attribute::Reset), EnableLineWrap, Show);
        _ = execute!(stdout, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

/// On a thread of its own, because after a hang-up the wait for a key may never return.
#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // Held to the end, so that no frame lands on the user's own screen.
            let _stdout = io::stdout().lock();
            give_back();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
