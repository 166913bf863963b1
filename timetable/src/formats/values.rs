//! Numbers, lengths of time, dates and times of day, as people and spreadsheets write them.

use jiff::civil::{Date, DateTime, Time, Weekday};
use unicode_normalization::UnicodeNormalization;

/// In lower case, with full-width digits and hard spaces made plain.
fn plain(text: &str) -> String {
    text.trim().nfkc().collect::<String>().to_lowercase()
}

/// A whole number, which may be written `1,200`, `1_200` or `120.0`. `1.200` is ambiguous.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let text = plain(text);
    let zeros = [".0", ".00", ",0", ",00"].into_iter().find_map(|zeros| text.strip_suffix(zeros));
    let mut groups = zeros.unwrap_or(&text).split([',', '_', ' ', '\'']);
    let first = groups.next()?.to_owned();
    let digits =
        groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?;
    let exponent = || {
        digits
            .parse::<f64>()
            .ok()
            .filter(|number| digits.contains('e') && number.fract() == 0.0 && *number >= 0.0)
    };
    let too_large = || {
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(u64::MAX)
    };
    digits.parse().ok().or_else(too_large).or_else(|| Some(exponent()? as u64))
}

pub(super) fn truth(text: &str) -> Option<bool> {
    match &*plain(text) {
        "true" | "yes" | "y" | "x" | "1" | "1.0" | "✓" => Some(true),
        "false" | "no" | "n" | "0" | "0.0" | "" => Some(false),
        _ => None,
    }
}

/// Minutes, from `90`, `1:30`, `1.5 h`, `1h30` or `90 min`. A bare number is in this many minutes.
pub(super) fn minutes(text: &str, unit: u64) -> Option<u64> {
    let text = plain(text);
    let scaled = |number: &str, unit: u64| {
        let minutes = number.trim().replace(',', ".").parse::<f64>().ok()? * unit as f64;
        (minutes >= 0.0 && (minutes - minutes.round()).abs() < 0.25)
            .then_some(minutes.round() as u64)
    };
    let is_unit = |character: char| character.is_alphabetic() || " .".contains(character);
    let units: Vec<_> = text
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let known = ["h", "hr", "hrs", "hour", "hours", "m", "min", "mins", "minute", "minutes"];
    if units.is_empty() && !text.contains(':') || !units.iter().all(|unit| known.contains(unit)) {
        return if unit == 1 { whole_number(&text) } else { scaled(&text, unit) };
    }
    let (hours, rest) = text.split_once([':', 'h']).unwrap_or(("0", &text));
    let rest = rest.trim_matches(is_unit);
    let rest = rest.strip_suffix(":00").unwrap_or(rest);
    scaled(hours, 60)?.checked_add(if rest.is_empty() { 0 } else { whole_number(rest)? })
}

pub(super) fn weekday(text: &str) -> Option<Weekday> {
    let text = plain(text);
    let names = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let day = names.iter().position(|name| {
        text.len() >= 3 && name.starts_with(text.trim_end_matches([',', '.', 's']))
    })?;
    Weekday::from_monday_zero_offset(day as i8).ok()
}

/// A date with its year first, or with its month's name. Where the year is last, as in `05/10/2027`,
/// it must read as a date in only one way.
pub(super) fn date(text: &str) -> Option<Date> {
    let text = plain(text);
    let text = text.strip_suffix(" 00:00:00").or(text.strip_suffix("t00:00:00")).unwrap_or(&text);
    let words = text
        .split([' ', '-', '/', '.', ','])
        .filter(|word| !word.is_empty() && weekday(word).is_none());
    let words: Vec<_> = words.collect();
    let orders: &[&str] = match words[..] {
        [year, _, _] if year.len() == 4 && year.parse::<u16>().is_ok() => &["%Y %m %d"],
        [_, _, year] if year.len() == 4 => {
            &["%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"]
        }
        _ => return None,
    };
    let mut readings =
        orders.iter().filter_map(|order| Date::strptime(order, words.join(" ")).ok());
    let first = readings.next()?;
    readings.all(|other| other == first).then_some(first)
}

/// A time of day: `09:30`, `9:30:00`, `9h30` or `2 pm`.
pub(super) fn time(text: &str) -> Option<Time> {
    let text = plain(text);
    let half = [("am", 0), ("pm", 12)]
        .into_iter()
        .find_map(|(half, hours)| Some((text.strip_suffix(half)?, hours)));
    let fields = half
        .map_or(&*text, |(clock, _)| clock)
        .trim()
        .split([':', 'h'])
        .map(|field| field.parse::<i8>().ok());
    let (hour, minute) = match fields.collect::<Option<Vec<_>>>()?[..] {
        [hour] if half.is_some() => (hour, 0),
        [hour, minute] | [hour, minute, 0..60] => (hour, minute),
        _ => return None,
    };
    let hour =
        half.map_or(Some(hour), |(_, hours)| (1..=12).contains(&hour).then(|| hour % 12 + hours))?;
    Time::new(hour, minute, 0, 0).ok()
}

/// Something and then a time of day, with a space or a `T` between.
pub(super) fn and_time<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<(T, Time)> {
    let mut cuts =
        text.match_indices([' ', 'T', 't']).take(12).map(|(at, _)| (&text[..at], &text[at + 1..]));
    cuts.find_map(|(first, rest)| time(rest).and_then(|time| Some((read(first)?, time))))
}

pub(super) fn date_time(text: &str) -> Option<DateTime> {
    and_time(text, date).map(|(date, time)| date.to_datetime(time))
}

#[cfg(test)]
mod tests {
    use jiff::civil;

    use super::*;

    #[test]
    fn lengths_are_read_as_they_are_written() {
        for text in [
            "90",
            "90.0",
            "1:30",
            "01:30:00",
            "1.5 h",
            "1,5 hours",
            "1h30",
            "1 hr 30 mins",
            "90 min",
            "９０",
        ] {
            assert_eq!(minutes(text, 1), Some(90), "{text}");
        }
        assert_eq!(
            [minutes("1.5", 60), minutes("2h", 1), minutes("2:00", 1)],
            [Some(90), Some(120), Some(120)]
        );
        for text in ["", "1.5", "-90", "90 days", "ninety", "1.200"] {
            assert_eq!(minutes(text, 1), None, "{text}");
        }
    }

    #[test]
    fn a_date_that_reads_two_ways_is_not_guessed() {
        for text in [
            "2027-05-14",
            "2027/5/14",
            "14/05/2027",
            "5/14/2027",
            "Fri 14 May 2027",
            "May 14, 2027",
        ] {
            assert_eq!(date(text), Some(civil::date(2027, 5, 14)), "{text}");
        }
        assert_eq!([date("10/05/2027"), date("14/05/27"), date("2027-02-30")], [None; 3]);
        assert_eq!(
            date_time("2027-05-14 2:30 PM"),
            Some(civil::datetime(2027, 5, 14, 14, 30, 0, 0))
        );
    }
}
