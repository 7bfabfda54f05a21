//! Tables of numbers as spreadsheets save them: any common delimiter, a title above the header, empty
//! rows, and decimal commas.

use csv::{ReaderBuilder, StringRecord, WriterBuilder};
use fogline::{Error, Result};

/// Rows that may come before the header.
const TITLE_ROWS: usize = 50;

/// A table, and the numbers in the `N` columns that it needs and the `M` that it may have.
pub struct Table<const N: usize, const M: usize> {
    delimiter: u8,
    header: StringRecord,
    rows: Vec<StringRecord>,
    pub numbers: Vec<Numbers<N, M>>,
}

/// The numbers in one row.
pub struct Numbers<const N: usize, const M: usize> {
    pub needed: [f32; N],
    /// `None` where the column is missing or the cell is empty.
    pub optional: [Option<f32>; M],
}

/// A column that a table may lack.
#[derive(Clone, Copy)]
pub struct Optional {
    pub name: &'static str,
    pub may_be_negative: bool,
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records()
}

/// A column's name without case, spaces, punctuation or a unit: `From X (m)` is `from_x`.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace("(m)", "").replace("[m]", "");
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn is_blank(cell: &str) -> bool {
    cell.trim_matches(|letter: char| letter.is_whitespace() || letter.is_control()).is_empty()
}

impl<const N: usize, const M: usize> Table<N, M> {
    pub fn parse(text: &str, names: [&str; N], optional: [Optional; M]) -> Result<Self> {
        let (delimiter, at, header) = find_header(text, names)?;
        let all_names = names.into_iter().chain(optional.map(|column| column.name));
        let places = all_names.map(|name| column_of(&header, name)).collect::<Result<Vec<_>>>()?;
        let columns: Vec<usize> = places.iter().flatten().copied().collect();
        let is_header =
            |row: &StringRecord| columns.iter().all(|&column| row.get(column) == header.get(column));
        let mut rows = Vec::new();
        for row in records(text, delimiter).skip(at + 1) {
            let row = row.map_err(|cause| Error::Invalid(cause.to_string()))?;
            let is_comment = row.len() == 1 && row[0].starts_with('#');
            if !row.iter().all(is_blank) && !is_header(&row) && !is_comment {
                rows.push(row);
            }
        }
        let cells = rows.iter().flat_map(|row| columns.iter().filter_map(|&column| row.get(column)));
        let decimal = decimal_mark(cells, delimiter);
        let numbers = rows.iter().map(|row| {
            let refuse = |cause: String| Error::Invalid(format!("line {}: {cause}", line_of(text, row)));
            if !row.iter().skip(header.len()).all(is_blank) {
                return Err(refuse(format!("{} values under {} column names", row.len(), header.len())));
            }
            let bad_cell = |name, cell: &str, cause| refuse(format!("{name} is \"{cell:.40}\", {cause}"));
            let mut cells = places.iter().map(|place| place.and_then(|at| row.get(at)).unwrap_or_default());
            let mut numbers = Numbers { needed: [0.0; N], optional: [None; M] };
            for ((slot, name), cell) in numbers.needed.iter_mut().zip(names).zip(&mut cells) {
                *slot = number(cell, decimal).map_err(|cause| bad_cell(name, cell, cause))?;
            }
            for ((slot, column), cell) in numbers.optional.iter_mut().zip(optional).zip(cells) {
                *slot = column.read(cell, decimal).map_err(|cause| bad_cell(column.name, cell, cause))?;
            }
            Ok(numbers)
        });
        let numbers = numbers.collect::<Result<_>>()?;
        Ok(Self { delimiter, header, rows, numbers })
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.header.iter().any(|cell| plain(cell) == plain(name))
    }

    /// The table with its own delimiter and cells, and one more column.
    pub fn with_column(&self, name: &str, values: &[&str]) -> Result<Vec<u8>> {
        let mut writer = WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        for (row, last) in [(&self.header, &name)].into_iter().chain(self.rows.iter().zip(values)) {
            let cells = row.iter().chain(std::iter::repeat("")).take(self.header.len());
            writer.write_record(cells.chain([*last])).map_err(|cause| Error::Io(cause.to_string()))?;
        }
        writer.into_inner().map_err(|cause| Error::Io(cause.to_string()))
    }
}

impl Optional {
    fn read(self, cell: &str, decimal: Option<char>) -> Result<Option<f32>, &'static str> {
        match (!is_blank(cell)).then(|| number(cell, decimal)).transpose()? {
            Some(value) if value < 0.0 && !self.may_be_negative => Err("which is below 0"),
            value => Ok(value),
        }
    }
}

fn column_of(header: &StringRecord, name: &str) -> Result<Option<usize>> {
    let mut columns = (0..header.len()).filter(|&column| plain(&header[column]) == plain(name));
    match (columns.next(), columns.next()) {
        (column, None) => Ok(column),
        _ => Err(Error::Invalid(format!("there are two columns named {name}"))),
    }
}

/// The line that `row` starts on. The reader's own count is of where the row before it ended.
fn line_of(text: &str, row: &StringRecord) -> usize {
    let (before, after) =
        text.as_bytes().split_at(row.position().map_or(0, |at| at.byte() as usize).min(text.len()));
    let skipped = after.iter().take_while(|byte| b"\r\n".contains(byte));
    let end = if text.contains('\n') { b'\n' } else { b'\r' };
    before.iter().chain(skipped).filter(|&&byte| byte == end).count() + 1
}

/// The delimiter, the header's index among the rows, and the header.
fn find_header<const N: usize>(text: &str, names: [&str; N]) -> Result<(u8, usize, StringRecord)> {
    let mut missing = names.to_vec();
    for delimiter in *b",;\t|" {
        for (at, row) in records(text, delimiter).take(TITLE_ROWS).enumerate() {
            let Ok(row) = row else { break };
            let cells: Vec<String> = row.iter().map(plain).collect();
            let absent: Vec<&str> = names.into_iter().filter(|name| !cells.contains(&plain(name))).collect();
            if absent.is_empty() {
                return Ok((delimiter, at, row));
            } else if absent.len() < missing.len() {
                missing = absent;
            }
        }
    }
    let hint = if text.starts_with("PK\u{3}\u{4}") { "; save the workbook as CSV" } else { "" };
    Err(Error::Invalid(format!(
        "no column named {}: the header needs {}{hint}",
        missing.join(", "),
        names.join(",")
    )))
}

/// Whether `mark` could be separating thousands in `text`, as in `-1,234`.
fn groups_thousands(text: &str, mark: char) -> bool {
    let mut groups = text.trim().trim_start_matches(['-', '+', '−']).split(mark);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0') && digits(first))
        && groups.all(|group| group.len() == 3 && digits(group))
}

/// The table's decimal mark: the one that some number proves, or else the one that its delimiter suggests.
fn decimal_mark<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Option<char> {
    let (mut proven, mut used) = ([false; 2], [false; 2]);
    for cell in cells {
        let Some(mark) = cell.chars().rev().find(|letter| ['.', ','].contains(letter)) else { continue };
        used[usize::from(mark == ',')] = true;
        proven[usize::from(mark == ',')] |= !groups_thousands(cell, mark);
    }
    match (proven, used) {
        ([true, false], _) | (_, [_, false]) => Some('.'),
        ([false, true], _) => Some(','),
        ([false, false], [false, true]) if delimiter == b';' => Some(','),
        _ => None,
    }
}

fn number(cell: &str, decimal: Option<char>) -> Result<f32, &'static str> {
    let letters = cell.chars().filter(|letter| !letter.is_whitespace() && !"'’".contains(*letter));
    let mut text: String = letters.map(|letter| if letter == '−' { '-' } else { letter }).collect();
    if let Some((whole, mark)) =
        text.rfind(['.', ',']).map(|at| (&text[..at], char::from(text.as_bytes()[at])))
    {
        let other = if mark == '.' { ',' } else { '.' };
        if whole.contains(other) && groups_thousands(whole, other) {
            text = text.replace(other, "");
        } else if decimal == Some(other) && groups_thousands(&text, mark) {
            // Among decimal commas, 1.234 is as likely a number that the spreadsheet took for text.
            if mark == '.' {
                return Err("which has a point among decimal commas: write all numbers one way");
            }
            text = text.replace(mark, "");
        } else if decimal.is_none() && mark == ',' && groups_thousands(&text, mark) {
            return Err("whose comma could mark decimals or thousands: write numbers with a decimal point");
        }
    }
    text.replace(',', ".")
        .parse::<f32>()
        .ok()
        .filter(|value| value.is_finite())
        .ok_or("which is not a number")
}
