//! What tells one exam session from the next, so that calendars update an event and never take
//! last year's for this year's. It is the session's first day. A repair may lose that day, so a
//! timetable carries it along.

use jiff::civil::Date;

use crate::{Problem, Timetable};

/// With a letter first, so that a spreadsheet leaves it as text.
const FORM: &str = "S%Y%m%d";
/// A session whose first day has moved by more days than this is another one.
const FARTHEST_SHIFT: i64 = 14;

impl Timetable {
    /// The name of its session, such as `S20270510`, if the slots have dates.
    pub fn session(&self, problem: &Problem) -> Option<String> {
        Some(self.session.or(problem.first_day())?.strftime(FORM).to_string())
    }
}

impl Problem {
    fn first_day(&self) -> Option<Date> {
        Some(self.slots().filter_map(|slot| self[slot].start).min()?.date())
    }

    /// The first day of a named session, if this problem is that session with another first day.
    pub(crate) fn continued_session(&self, name: &str) -> Option<Date> {
        let day = Date::strptime(FORM, name.to_uppercase()).ok()?;
        let shift = day.duration_since(self.first_day()?).as_hours().abs() / 24;
        (1..=FARTHEST_SHIFT).contains(&shift).then_some(day)
    }
}
