//! A problem's slots.

use std::fmt;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::{Problem, Slot};

impl Slot {
    /// The slot at this place in time, from 0.
    pub fn new(index: usize) -> Self {
        Self(index)
    }
}

/// What is known of a slot. `problem[slot]` gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SlotInfo {
    /// Its name.
    pub name: String,
    /// When it starts, by the clock on the wall.
    pub start: Option<DateTime>,
    /// How long it is. A slot with a start has a length.
    pub minutes: Option<u32>,
    /// The cost of each exam in it.
    pub penalty: u32,
    /// The most students who may be sitting at once, whatever the rooms hold.
    pub seats: Option<u32>,
}

impl SlotInfo {
    /// A slot that is known only by its name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), start: None, minutes: None, penalty: 0, seats: None }
    }

    /// A slot with a name such as `Mon 2027-05-10 09:30`, which a spreadsheet leaves as text.
    pub fn dated(start: DateTime, minutes: u32) -> Self {
        let name = start.strftime("%a %Y-%m-%d %H:%M").to_string();
        Self { start: Some(start), minutes: Some(minutes), ..Self::named(name) }
    }

    /// When it ends.
    pub fn end(&self) -> Option<DateTime> {
        Some(self.start?.saturating_add(jiff::SignedDuration::from_mins(self.minutes?.into())))
    }
}

/// Why a problem cannot have some slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotError {
    /// Some have a date and others have none.
    PartlyDated,
    /// There are more than [`Problem::MAX_SLOTS`], or more than [`Problem::MAX_PLACEMENTS`] allows.
    TooMany,
}

impl fmt::Display for SlotError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PartlyDated => f.write_str("some slots would have a date and others none"),
            Self::TooMany => write!(
                f,
                "there are too many slots: the most is {}, and exams times slots may be {}",
                Problem::MAX_SLOTS,
                Problem::MAX_PLACEMENTS
            ),
        }
    }
}

impl std::error::Error for SlotError {}

impl Problem {
    /// Every slot, in order. There are none until the problem says how many it has.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot> + Clone + use<> {
        (0..self.slots.len()).map(Slot)
    }

    /// Replaces the slots. Those with dates are put in order of their start.
    pub fn set_slots(
        &mut self,
        slots: impl IntoIterator<Item = SlotInfo>,
    ) -> Result<(), SlotError> {
        let mut slots: Vec<_> = slots.into_iter().take(Self::MAX_SLOTS + 1).collect();
        if slots.len() > self.most_slots() {
            return Err(SlotError::TooMany);
        }
        if slots.iter().any(|slot| slot.start.is_some() != slots[0].start.is_some()) {
            return Err(SlotError::PartlyDated);
        }
        if !self.ignores_overlaps {
            slots.sort_by_key(|slot| slot.start);
        }
        self.slots = slots;
        Ok(())
    }

    /// Keeps the first slots, or adds numbered ones after them.
    pub fn set_slot_count(&mut self, count: usize) -> Result<(), SlotError> {
        let numbered = |index: usize| SlotInfo {
            seats: self.seats_per_slot,
            ..SlotInfo::named((index + 1).to_string())
        };
        let slot = |index| self.slots.get(index).cloned().unwrap_or_else(|| numbered(index));
        let slots: Vec<_> = (0..count.min(Self::MAX_SLOTS + 1)).map(slot).collect();
        self.set_slots(slots)
    }

    /// A slot's name, or else its number from 1.
    pub fn slot_name(&self, slot: Slot) -> String {
        self.slots.get(slot.0).map_or_else(|| (slot.0 + 1).to_string(), |slot| slot.name.clone())
    }

    /// The time zone of the slots' dates, if the problem gives one.
    pub fn time_zone(&self) -> Option<&TimeZone> {
        self.time_zone.as_ref()
    }

    /// Sets the time zone.
    pub fn set_time_zone(&mut self, zone: TimeZone) {
        self.time_zone = Some(zone);
    }

    /// What is known of a slot, unless it is past those that the problem states.
    pub(crate) fn stated_slot(&self, slot: Slot) -> Option<&SlotInfo> {
        self.slots.get(slot.0)
    }

    pub(crate) fn most_slots(&self) -> usize {
        Self::MAX_SLOTS.min(Self::MAX_PLACEMENTS / self.exams.len().max(1))
    }

    pub(crate) fn is_dated(&self) -> bool {
        self.slots.first().is_some_and(|slot| slot.start.is_some())
    }
}
