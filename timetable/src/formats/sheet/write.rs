//! Tables as CSV that a spreadsheet opens as it was written.

/// What a spreadsheet takes for the start of a formula, and the mark that says it is not one.
pub(super) const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', TEXT_MARK];
pub(super) const TEXT_MARK: char = '\'';

/// Rows of one length as CSV, in which nothing is a formula.
pub(crate) fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let as_text = |text: String| {
        if text.starts_with(FORMULA_STARTS) { format!("{TEXT_MARK}{text}") } else { text }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row.into_iter().map(as_text))
            .expect("rows of one length, written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("it is written to memory")).into()
}

/// Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
pub(crate) fn for_spreadsheets(csv: String) -> String {
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}
