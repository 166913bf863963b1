//! iCalendar (RFC 5545). An event's UID comes from its session and its exam, and never from its
//! slot or room, so a calendar moves the event after a repair and does not add another.

use icalendar::{Calendar, Component, Event, EventLike};
use jiff::civil::DateTime;

use super::roll::{Diary, Entry};
use super::{MAKER, Publication, fingerprint};
use crate::Student;

/// The start of 2020, in seconds. SEQUENCE counts from then, so that it rises with each publication
/// though none knows of the last; in tens of seconds it fits 31 bits for centuries.
const EPOCH: i64 = 1_577_836_800;

impl Publication<'_> {
    /// A calendar of all the exams; `None` if the slots have no dates. Times are in UTC, or if the
    /// problem has no time zone, in whichever the reader is in.
    pub fn to_ics(&self) -> Option<String> {
        self.problem.is_dated().then_some(())?;
        let session = self.timetable.session(self.problem)?;
        let event = |entry: &Entry| {
            let rooms: Vec<_> =
                self.timetable.rooms(entry.exam).map(|room| &*self.problem[room].name).collect();
            self.event(entry, &session, "", &rooms.join(", "), 0)
        };
        Some(self.calendar(self.title(), self.entries.iter().filter_map(event)))
    }

    pub(super) fn student_ics(&self, student: Student, diary: &Diary) -> String {
        let (info, session) =
            (&self.problem[student], self.timetable.session(self.problem).unwrap_or_default());
        let events = diary.iter().filter_map(|&(place, room)| {
            self.event(
                &self.entries[place],
                &session,
                &info.name,
                self.room_name(room),
                info.extra_time,
            )
        });
        self.calendar(&format!("{}: {}", self.title(), info.name), events)
    }

    fn calendar(&self, name: &str, events: impl Iterator<Item = Event>) -> String {
        let mut calendar = Calendar::empty();
        let maker = format!("-//{MAKER}//EN");
        for property in [
            ("VERSION", "2.0"),
            ("PRODID", &*maker),
            ("CALSCALE", "GREGORIAN"),
            ("X-WR-CALNAME", name),
        ] {
            calendar.append_property(property);
        }
        calendar.extend(events);
        calendar.to_string()
    }

    fn event(
        &self,
        entry: &Entry,
        session: &str,
        whose: &str,
        place: &str,
        extra_time: u32,
    ) -> Option<Event> {
        let (name, mut event) = (&self.problem[entry.exam].name, Event::new());
        let identity = fingerprint(&format!("{name}\n{whose}").to_lowercase());
        let elapsed = entry.end(extra_time)?.duration_since(entry.start?);
        event
            .uid(&format!("{session}-{identity:032x}@{MAKER}"))
            .summary(&format!("Exam: {name}"))
            .sequence(((self.now.as_second() - EPOCH) / 10).clamp(0, i32::MAX.into()) as u32)
            .add_property("DTSTAMP", self.now.strftime("%Y%m%dT%H%M%SZ").to_string())
            .add_property("DTSTART", self.moment(entry.start?, Default::default())?)
            .add_property("DTEND", self.moment(entry.start?, elapsed)?);
        if !place.is_empty() {
            event.location(place);
        }
        let extra = (extra_time > 0).then(|| format!("The end includes {extra_time}% extra time."));
        let warning = (!self.score.is_feasible()).then(|| self.verdict().into());
        let remarks: Vec<_> = extra.into_iter().chain(warning).collect();
        if !remarks.is_empty() {
            event.description(&remarks.join(" "));
        }
        Some(event.done())
    }

    /// Some time after one on the clock, which may be put forward or back meanwhile.
    fn moment(&self, start: DateTime, after: jiff::SignedDuration) -> Option<String> {
        Some(match self.problem.time_zone() {
            Some(zone) => zone
                .to_timestamp(start)
                .ok()?
                .checked_add(after)
                .ok()?
                .strftime("%Y%m%dT%H%M%SZ")
                .to_string(),
            None => start.saturating_add(after).strftime("%Y%m%dT%H%M%S").to_string(),
        })
    }
}
