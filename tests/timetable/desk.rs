//! A folder to run commands in.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::command::{Run, run_in};

pub struct Desk(TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    #[track_caller]
    pub fn run(&self, line: &str, code: i32) -> Run {
        let run = run_in(self.path(), &line.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(run.code, code, "{line}\n{}{}", run.out, run.err);
        run
    }

    /// What `check` makes of a timetable.
    #[track_caller]
    pub fn checked(&self, problem: &str, timetable: &str) -> Value {
        let run = run_in(self.path(), &["check", problem, "-", "--format", "json"], timetable);
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
    }
}
