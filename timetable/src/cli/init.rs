//! `timetable init`.

use std::path::{Path, PathBuf};

use csp_cli::{Diagnostic, Exit, Failure, Flags, Output, printable};

const EXAMPLES: &str = "\
Examples:
  timetable init
  timetable init summer.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write, or - for stdout [default: exams.toml]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(&self, flags: &Flags) -> Result<Exit, Failure> {
        let path =
            self.file.as_deref().or(flags.output.as_deref()).unwrap_or(Path::new("exams.toml"));
        if path != "-" && path.is_file() {
            return Err(Diagnostic::error(format!("{} already exists", path.display()))
                .help("name another file")
                .into());
        }
        Output::open(Some(path))?.write_and_finish(include_bytes!("starter.toml"))?;
        if path != "-" {
            csp_cli::note(printable(&format!(
                "Wrote {0}. Edit it, and then run: timetable solve {0}",
                path.display()
            )));
        }
        Ok(Exit::Done)
    }
}
