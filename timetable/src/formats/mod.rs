//! Problems and timetables in files.

mod names;
mod note;
mod read_timetable;
mod source;
mod toml_problem;
mod toronto;
mod write_timetable;

use std::path::Path;
use std::str::FromStr;

use encoding_rs::Encoding;

pub use note::{Note, Place, ReadError};
pub use source::Source;

use crate::Problem;

/// A problem that has been read, and what looked doubtful in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The problem.
    pub problem: Problem,
    /// Things that were read one way, and may have been meant another.
    pub warnings: Vec<Note>,
}

impl Problem {
    /// Reads a Toronto `.stu` file with the `.crs` beside it, or any other file as TOML. Text is
    /// UTF-8, unless a byte-order mark or `encoding` says otherwise.
    pub fn load(
        path: impl AsRef<Path>,
        encoding: Option<&'static Encoding>,
    ) -> Result<Loaded, ReadError> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let beside = |other: &str| {
            let is_upper = extension.chars().all(char::is_uppercase);
            Source::open(
                &path.with_extension(if is_upper { other.to_uppercase() } else { other.into() }),
                encoding,
            )
        };
        match &*extension.to_lowercase() {
            "stu" | "crs" => Self::from_toronto(&beside("stu")?, &beside("crs")?),
            "csv" | "xlsx" | "exam" => {
                let message = format!(
                    "{}: a problem cannot be read from a .{extension} file",
                    path.display()
                );
                Err(Note::new(message, "give a .toml file, or a Toronto .stu file").into())
            }
            _ => Self::from_toml(&Source::open(path, encoding)?),
        }
    }
}

/// Reads TOML, and drops any warnings.
impl FromStr for Problem {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::from_toml(&Source::new("<text>", text))?.problem)
    }
}
