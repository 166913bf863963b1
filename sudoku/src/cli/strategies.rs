//! `sudoku strategies`.

use csp_cli::{Exit, Failure};
use csp_sudoku::logic::{Strategies, Strategy};

use crate::Session;
use crate::json::Object;
use crate::present::{Format, Style};

const EXAMPLES: &str = "\
Each line of output is a name for --strategies and --needs, the rating of its easiest steps, and
that rating's level.

--strategies also takes plurals, common other names, and groups: singles, locked-candidates, pairs,
triples, quads, subsets, basics, fish, finned-fish, wings, uniqueness and all. `up to` a strategy, a
rating or a level is all those that start no higher.

Examples:
  sudoku strategies
  sudoku strategies --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// For each strategy, a line of words or a JSON object [default: line]
    #[arg(long, ignore_case = true, value_parser = Format::without_grid())]
    format: Option<Format>,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (output, all) = (session.flags.open_output()?, Strategies::all());
        let format = Style::new(self.format, &session.flags, &output).format;
        let width = all.iter().map(|strategy| strategy.name().len()).max().unwrap_or(0);
        let line = |strategy: &dyn Strategy| {
            let (name, rating) = (strategy.name(), strategy.rating());
            let (level, unique) = (rating.level(), strategy.needs_uniqueness());
            match format {
                Format::Json => Object::default()
                    .with("strategy", name)
                    .with_rating(rating)
                    .with("level", level.name())
                    .with("needs-uniqueness", unique)
                    .line(),
                _ if unique => {
                    format!("{name:width$}  {rating}  {level:10}  unique puzzles only\n")
                }
                _ if strategy.needs_rules() => {
                    format!("{name:width$}  {rating}  {level:10}  variants only\n")
                }
                _ => format!("{name:width$}  {rating}  {level}\n"),
            }
        };
        output.write_and_finish(all.iter().map(line).collect::<String>().as_bytes())?;
        Ok(Exit::Done)
    }
}
