//! A workbook's sheets as text, so that they are read, and pointed into, just as CSV is.

use std::path::Path;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use crate::formats::source::{LARGEST, too_large, unreadable};
use crate::formats::{Note, Source};

/// Each visible sheet, with its name.
pub(super) fn sheets(path: &Path) -> Result<Vec<(String, Source)>, Note> {
    let file = path.display().to_string();
    let failure = |error: XlsxError| match error {
        XlsxError::Io(error) => unreadable(&file, &error),
        _ => Note::new(
            format!("{file} is not a workbook that can be read: {error}"),
            "save it again as .xlsx with no password, or as .csv",
        ),
    };
    let mut workbook: Xlsx<_> = calamine::open_workbook(path).map_err(failure)?;
    let sheets = workbook.sheets_metadata().iter();
    let sheets = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();

    if names.is_empty() {
        return Err(Note::new(format!("{file} has no sheet in view"), "unhide one"));
    }

    let (mut sources, mut room) = (Vec::new(), LARGEST as usize);
    for name in &names {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(failure)?;
        let (mut text, mut at) = (String::new(), (0, 0));
        while let Some(cell) = cells.next_cell().map_err(failure)? {
            let (value, (row, column)) = (written(cell.get_value()), cell.get_position());
            if value.is_empty() {
                continue;
            }
            let new_lines = row.saturating_sub(at.0) as usize;
            let commas = column.saturating_sub(if new_lines > 0 { 0 } else { at.1 }) as usize;
            room = room
                .checked_sub(new_lines + commas + value.len())
                .ok_or_else(|| too_large(&file))?;
            text.extend(
                std::iter::repeat_n('\n', new_lines).chain(std::iter::repeat_n(',', commas)),
            );
            text += &value;
            at = (row, column);
        }
        let label = if names.len() == 1 { file.clone() } else { format!("{file} ({name})") };
        sources.push((name.clone(), Source::new(label, &text)));
    }
    Ok(sources)
}

fn written(value: &DataRef) -> String {
    let text = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let minutes = (time.as_f64() * 24.0 * 60.0).round() as i64;
            format!("{:02}:{:02}", minutes / 60, minutes % 60)
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        DataRef::Empty => String::new(),
    };
    // A line break in a cell parts the items of a list; here it would also shift every row below.
    let text = text.trim().replace("\r\n", "\n").replace(['\n', '\r'], "; ");
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
