//! A table of a problem, whether it is written in place or kept in a file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::reader::Reader;
use crate::formats::limits::MOST_ROWS;
use crate::formats::node::{Node, Value};
use crate::formats::sheet::{self, Column, Sheet, header_key, texts};
use crate::formats::{Note, ReadError, names};
use crate::words::listed;

/// A file that holds a table, and how to find the table in it.
pub(super) struct File {
    path: PathBuf,
    /// Where the problem names it.
    mention: Option<Node>,
}

impl File {
    pub(super) fn plain(path: &Path) -> Self {
        Self { path: path.into(), mention: None }
    }

    fn option(&self, key: &str) -> Option<&Node> {
        self.mention.as_ref()?.get(key)
    }

    /// The places of a field's columns: as the problem names or numbers them, or else as usual.
    pub(super) fn columns(&self, header: &[Node], (field, usual): Column) -> Vec<usize> {
        let Some(named) = self.option("columns").and_then(|columns| columns.get(field)) else {
            return sheet::columns(header, usual);
        };
        let places = |name: &str| match name.parse::<usize>() {
            Ok(number @ 1..) if !texts(header).any(|text| text == name) => vec![number - 1],
            _ => sheet::columns(header, &[header_key(name)]),
        };
        texts(&named.items()).flat_map(places).collect()
    }

    /// Whether every column is given by its number, so that there is no header to find.
    fn is_headless(&self) -> bool {
        let is_number = |(_, column): &(Node, Node)| {
            texts(&column.items()).all(|text| text.parse::<usize>().is_ok())
        };
        self.option("columns")
            .and_then(Node::table)
            .is_some_and(|columns| columns.iter().all(is_number))
    }
}

impl Reader {
    /// The file that a value names: by itself, or as `{ file = …, sheet = …, columns = … }`.
    pub(super) fn file(&mut self, node: &Node) -> Option<File> {
        let name = node.get("file").unwrap_or(node).text()?;
        let extension = Path::new(name)
            .extension()
            .filter(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
        node.get("file").map(drop).or(extension.map(drop))?;
        self.known_keys(node, &["file", "sheet", "columns"]);
        Some(File { path: self.folder.join(name), mention: Some(node.clone()) })
    }

    /// The sheet of a file that holds a table. It must have the first `needed` of the columns.
    pub(super) fn sheet(
        &mut self,
        file: &File,
        table: &str,
        columns: &[Column],
        needed: usize,
    ) -> Option<Sheet> {
        self.files.push(file.path.clone());
        if let Some(named) = file.option("columns") {
            self.known_keys(named, &columns.iter().map(|&(field, _)| field).collect::<Vec<_>>());
        }
        let found = self.find_sheet(file, table, columns, needed).map_err(|mut error| {
            for note in error.errors.iter_mut().filter(|note| note.place.is_none()) {
                note.place = file.mention.as_ref().and_then(|mention| mention.note("", "").place);
            }
            self.errors.extend(error);
        });
        self.is_stuck |= found.is_err();
        let sheet = found.ok()?;
        for &column in columns {
            let named = file.option("columns").and_then(|named| named.get(column.0));
            if let Some(named) = named.filter(|_| file.columns(&sheet.header, column).is_empty()) {
                let help = names::suggest(
                    named.text().unwrap_or_default(),
                    texts(&sheet.header),
                    "write it as the header has it",
                );
                self.fail(named, "the file has no such column", &help);
            }
        }
        Some(sheet)
    }

    fn find_sheet(
        &self,
        file: &File,
        table: &str,
        columns: &[Column],
        needed: usize,
    ) -> Result<Sheet, ReadError> {
        let sheets = sheet::open(&file.path, self.encoding)?
            .into_iter()
            .map(|(name, source)| (name, Rc::new(source)));
        let mut sheets: Vec<_> = sheets.collect();
        let choose = |names: Vec<&str>| {
            format!(
                "write {table} = {{ file = \"…\", sheet = \"…\" }} with one of {}",
                listed(names)
            )
        };
        if let Some(wanted) = file.option("sheet") {
            let help = choose(sheets.iter().map(|(name, _)| &**name).collect());
            sheets.retain(|(name, _)| Some(names::key(name)) == wanted.text().map(names::key));
            sheets.first().ok_or_else(|| wanted.note("the file has no such sheet", help))?;
        }
        let (_, first) = &sheets[0];
        if file.is_headless() {
            return Ok(Sheet::headless(first));
        }
        let fit = |header: &[Node]| {
            let found: Vec<_> =
                columns.iter().map(|&column| !file.columns(header, column).is_empty()).collect();
            if found[..needed].contains(&false) {
                0
            } else {
                found.into_iter().filter(|&found| found).count()
            }
        };
        let mut fitting: Vec<_> = sheets
            .iter()
            .filter_map(|(name, source)| Some((&**name, Sheet::find(source, fit)?)))
            .collect();
        let is_named =
            |name: &str| strsim::osa_distance(&header_key(name), &header_key(table)) <= 1;
        let rank = |(name, sheet): &(&str, Sheet)| (is_named(name), fit(&sheet.header));
        let best = fitting.iter().map(rank).max();
        fitting.retain(|sheet| Some(rank(sheet)) == best);
        match fitting.len() {
            0 => Err(Sheet::lacks_header(
                first,
                &fields(&columns[..needed.max(1)]),
                &name_them(table, &columns[..needed.max(1)]),
            )
            .into()),
            1 => Ok(fitting.remove(0).1),
            _ => {
                let message =
                    format!("several sheets of {} could hold the {table}", file.path.display());
                Err(Note::new(message, choose(fitting.iter().map(|&(name, _)| name).collect()))
                    .into())
            }
        }
    }

    /// A table's records, each with the keys of `columns` that it has a value for. In place, it is
    /// a list of records or of names, or a table from names to records or to `shorthand`'s value.
    /// A row that is repeated counts once.
    pub(super) fn records(
        &mut self,
        node: &Node,
        table: &str,
        columns: &[Column],
        needed: usize,
        shorthand: &str,
    ) -> Vec<Node> {
        let key = |name: &str| node.with(Value::Text(name.into()));
        if let Some(file) = self.file(node) {
            let Some(sheet) = self.sheet(&file, table, columns, needed) else { return Vec::new() };
            let places: Vec<_> = columns
                .iter()
                .map(|&column| (key(column.0), file.columns(&sheet.header, column)))
                .collect();
            let mut seen = std::collections::HashSet::new();
            let rows = sheet
                .rows()
                .filter(|row| seen.insert(texts(row).map(String::from).collect::<Vec<_>>()));
            let record = |row: Vec<Node>| {
                let cells = places
                    .iter()
                    .filter_map(|(key, places)| Some((key.clone(), cells(&row, places)?)));
                row[0].with(Value::Table(cells.collect()))
            };
            let records: Vec<_> = rows.take(MOST_ROWS + 1).map(record).collect();
            let Some(extra) = records.get(MOST_ROWS) else { return records };
            self.fail(
                extra,
                format!("there are too many rows of {table}"),
                &format!("the most is {MOST_ROWS}"),
            );
            self.is_stuck = true;
            return Vec::new();
        }
        let named = |name: &Node, rest: &[(Node, Node)]| {
            name.with(Value::Table([&[(key(columns[0].0), name.clone())], rest].concat()))
        };
        let mut records = Vec::new();
        match &node.value {
            Value::List(items) => {
                let record = |item: &Node| match (item.table(), item.get("name")) {
                    (Some(entries), Some(name)) => named(name, entries),
                    (Some(_), None) => item.clone(),
                    (None, _) => named(item, &[]),
                };
                records.extend(items.iter().map(record));
            }
            Value::Table(entries) => {
                for (name, value) in entries {
                    if value.table().is_none() && self.is_misplaced(name, table) {
                        continue;
                    }
                    records.push(named(
                        name,
                        value.table().unwrap_or(&[(key(shorthand), value.clone())]),
                    ));
                }
            }
            _ => self.fail(
                node,
                format!("{table} must be a list, a table or a file's name"),
                &format!("write {table} = [\"…\", \"…\"], or {table} = \"{table}.csv\""),
            ),
        }
        let keys = [fields(columns), vec!["name", shorthand]].concat();
        records.iter().for_each(|record| self.known_keys(record, &keys));
        records
    }

    /// Reports a key that belongs above the heading that it is under.
    pub(super) fn is_misplaced(&mut self, key: &Node, table: &str) -> bool {
        let name = key.text().filter(|name| super::is_section(name));
        name.inspect(|name| {
            self.fail(key, format!("{name} is inside [{table}]"), "move it above that heading")
        })
        .is_some()
    }
}

fn fields(columns: &[Column]) -> Vec<&'static str> {
    columns.iter().map(|&(field, _)| field).collect()
}

pub(super) fn name_them(table: &str, columns: &[Column]) -> String {
    let named: Vec<_> = columns.iter().map(|(field, _)| format!("{field} = \"…\"")).collect();
    format!(
        "give it such a header, or in TOML name the columns: {table} = {{ file = \"…\", columns = {{ {} }} }}",
        named.join(", ")
    )
}

/// Whether a cell has a value, and not a way of saying that it has none.
pub(super) fn is_filled(cell: &Node) -> bool {
    let text = cell.text().unwrap_or_default();
    !["", "-", "n/a", "na", "nan", "null", "none"]
        .iter()
        .any(|blank| text.eq_ignore_ascii_case(blank))
}

/// What a row has in some columns: one cell, or a list of all that several hold.
fn cells(row: &[Node], places: &[usize]) -> Option<Node> {
    let filled: Vec<_> =
        places.iter().filter_map(|&place| row.get(place)).filter(|cell| is_filled(cell)).collect();
    match filled[..] {
        [] => None,
        [only] => Some(only.clone()),
        [first, ..] => {
            Some(first.with(Value::List(filled.iter().flat_map(|cell| cell.items()).collect())))
        }
    }
}
