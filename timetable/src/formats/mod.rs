//! Problems and timetables in files.

mod itc;
mod limits;
mod metered;
mod names;
mod node;
mod note;
mod sheet;
mod source;
mod table;
mod timetable;
mod toml;
mod toronto;
mod values;

use std::path::Path;
use std::str::FromStr;

use encoding_rs::Encoding;

use csp_core::{Budget, Note};
pub use note::ReadError;
pub(crate) use sheet::{csv, for_spreadsheets};
pub use source::Source;
pub(crate) use timetable::{Announced, Announcement};
pub use timetable::{Duties, Earlier};

use crate::{Exam, Problem};
use metered::Metered;

/// A problem that has been read, and what looked doubtful in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The problem.
    pub problem: Problem,
    /// Things that were read one way, and may have been meant another.
    pub warnings: Vec<Note>,
    /// A line on each table that was read from files: its rows, and the columns used.
    pub summary: Vec<String>,
    /// The other files that it was read from.
    pub files: Vec<std::path::PathBuf>,
}

impl Problem {
    /// Reads a problem, by the file's extension: `.csv`, `.tsv` or `.xlsx` enrolments, a Toronto
    /// `.stu` with its `.crs` beside it, an ITC 2007 `.exam`, or else TOML. Text is UTF-8, unless a
    /// byte-order mark or `encoding` says otherwise.
    pub fn load(
        path: impl AsRef<Path>,
        encoding: Option<&'static Encoding>,
    ) -> Result<Loaded, ReadError> {
        Self::load_by(path.as_ref(), encoding, &Budget::unlimited())
    }

    /// The same, but gives up with `None` once the budget is spent.
    pub fn load_within(
        path: impl AsRef<Path>,
        encoding: Option<&'static Encoding>,
        budget: &Budget,
    ) -> Result<Option<Loaded>, ReadError> {
        budget.whole(Self::load_by(path.as_ref(), encoding, budget))
    }

    fn load_by(
        path: &Path,
        encoding: Option<&'static Encoding>,
        budget: &Budget,
    ) -> Result<Loaded, ReadError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let beside = |other: &str| {
            let is_upper = extension.chars().all(char::is_uppercase);
            path.with_extension(if is_upper { other.to_uppercase() } else { other.into() })
        };
        match &*extension.to_lowercase() {
            "stu" | "crs" => {
                let files = vec![beside("stu"), beside("crs")];
                let (students, courses) =
                    (Source::open(&files[0], encoding)?, Source::open(&files[1], encoding)?);
                Ok(Loaded { files, ..Self::from_toronto_by(&students, &courses, budget)? })
            }
            "exam" => Self::from_itc_by(&Source::open(path, encoding)?, budget),
            "csv" | "tsv" | "xlsx" | "xlsm" | "xls" | "ods" => {
                self::toml::read_enrolments(path, encoding, budget)
            }
            _ => self::toml::read(
                &Source::open(path, encoding)?,
                path.parent().unwrap_or(path),
                encoding,
                budget,
            ),
        }
    }

    /// The exam with this name, as a file could spell it.
    pub fn exam_named(&self, name: &str) -> Result<Exam, ReadError> {
        let found = names::Index::of(self.exams(), |exam| &self[exam].name).loosely(name);
        let known = self.exams().map(|exam| &*self[exam].name);
        let help = || names::suggest(name, known, "the problem has no such exam");
        found.ok_or_else(|| Note::new(format!("unknown exam {name:?}"), help()).into())
    }

    /// Reads a problem in TOML. The files that it names are looked for in the current folder.
    pub fn from_toml(source: &Source) -> Result<Loaded, ReadError> {
        self::toml::read(source, Path::new(""), None, &Budget::unlimited())
    }

    /// The same, but gives up as [`load_within`](Self::load_within) does.
    pub fn from_toml_within(source: &Source, budget: &Budget) -> Result<Option<Loaded>, ReadError> {
        Self::from_tables(source, &[], None, budget)
    }

    /// The same for a problem with tables in memory: where it names one of these sheets of CSV, that
    /// is read just as a file would be. `encoding` is that of any other files.
    ///
    /// ```
    /// use csp_timetable::{Budget, Problem, Source};
    ///
    /// let sheet = Source::new("<export>", "Student ID,Module\n007,Maths\n007,Art\n");
    /// let source = Source::new("<problem>", "enrolments = { file = '<export>' }");
    /// let loaded = Problem::from_tables(&source, &[sheet], None, &Budget::unlimited())?.unwrap();
    /// assert_eq!((loaded.problem.exams().len(), loaded.files.len()), (2, 0));
    /// # Ok::<(), csp_timetable::ReadError>(())
    /// ```
    pub fn from_tables(
        source: &Source,
        sheets: &[Source],
        encoding: Option<&'static Encoding>,
        budget: &Budget,
    ) -> Result<Option<Loaded>, ReadError> {
        budget.whole(self::toml::read_tables(source, sheets, encoding, budget))
    }

    /// Whether a text is just a usual header of a column that tells apart the rows of the table with
    /// this key, as `Student ID` is for `enrolments`. It tells a table's columns from its entries.
    pub fn is_header(table: &str, text: &str) -> bool {
        table::schema::is_header(table, &sheet::header_key(text))
    }
}

/// Reads TOML, and drops any warnings.
impl FromStr for Problem {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::from_toml(&Source::new("<text>", text))?.problem)
    }
}
