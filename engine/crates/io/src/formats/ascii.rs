//! ESRI ASCII grids.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};

use super::ascii_header::{self, AsciiHeader, brief};
use super::{Body, Canvas, Header, ascii_number};
use crate::Fault;

/// How far into a file its header is sought.
const HEADER_BYTES: u64 = 1 << 16;

pub(super) fn open(file: File, bytes: u64) -> Result<(Header, Body), Fault> {
    let mut text = as_utf8(file)?;
    let mut start = Vec::new();
    text.by_ref().take(HEADER_BYTES).read_to_end(&mut start)?;
    let AsciiHeader { header, bytes: header_bytes, lines, has_decimal_comma } =
        ascii_header::parse(&start)?;
    let size = header.size;
    if size[0].saturating_mul(size[1]) as u64 > bytes.div_ceil(2) {
        return Err(Fault::too_short(size, bytes));
    }
    let samples = start.split_off(header_bytes);
    let reader = SampleReader {
        size,
        header_lines: lines,
        commas_separate: commas_separate(&String::from_utf8_lossy(&samples)),
        has_decimal_comma,
    };
    let text = BufReader::with_capacity(1 << 16, Cursor::new(samples).chain(text));
    Ok((header, Box::new(move |canvas| reader.read(text, canvas))))
}

/// Notepad and PowerShell save UTF-16, with a byte-order mark.
pub(super) fn as_utf8(mut file: File) -> Result<Box<dyn Read>, Fault> {
    let mut bytes = Vec::new();
    file.by_ref().take(2).read_to_end(&mut bytes)?;
    let unit = match bytes[..] {
        [0xff, 0xfe] => u16::from_le_bytes,
        [0xfe, 0xff] => u16::from_be_bytes,
        _ => {
            file.rewind()?;
            return Ok(Box::new(file));
        }
    };
    file.read_to_end(&mut bytes)?;
    let units: Vec<_> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    Ok(Box::new(Cursor::new(String::from_utf16_lossy(&units))))
}

pub(super) fn is_void_word(word: &str) -> bool {
    ["nan", "-nan", "na", "n/a", "#n/a", "null", "none", "nodata", "*", "1.#qnan", "-1.#ind"]
        .iter()
        .any(|void| word.eq_ignore_ascii_case(void))
}

fn words(line: &str, commas_separate: bool) -> impl Iterator<Item = &str> {
    let separates = move |c: char| {
        c <= ' ' || matches!(c, ';' | '"' | '\u{feff}') || (commas_separate && c == ',')
    };
    line.split(separates).filter(|word| !word.is_empty())
}

/// Whether commas stand between the samples, rather than within them.
fn commas_separate(samples: &str) -> bool {
    let first_line = samples.lines().next().unwrap_or_default();
    words(first_line, false).any(|word| word.ends_with(',') || word.matches(',').count() > 1)
}

struct SampleReader {
    size: [usize; 2],
    header_lines: usize,
    commas_separate: bool,
    has_decimal_comma: bool,
}

impl SampleReader {
    fn read(&self, mut text: impl BufRead, canvas: &mut Canvas) -> Result<(), Fault> {
        let [width, height] = self.size;
        let (mut bytes, mut row, mut rows) = (Vec::new(), Vec::new(), 0);
        let mut line_number = self.header_lines;
        // Rows may wrap, so an uneven line is a fault only if the total is wrong too.
        let (mut even_lines, mut first_uneven) = (0, None);
        let (mut commas_are_decimal, mut first_doubt) = (self.has_decimal_comma, None);
        let mut count = 0;
        while text.read_until(b'\n', &mut bytes)? > 0 {
            line_number += 1;
            let line = String::from_utf8_lossy(&bytes);
            let line = if line.starts_with('#') && !line.starts_with("#N/A") { "" } else { &line };
            let before = count;
            for word in words(line, self.commas_separate) {
                count += 1;
                let place = || format!("line {line_number}, value {}", count - before);
                let value = (ascii_number::parse(word.trim_matches('\u{a0}')))
                    .or_else(|| is_void_word(word).then_some(f32::NAN))
                    .ok_or_else(|| {
                        Fault::damaged(place(), format!("`{}` is not a number", brief(word)))
                    })?;
                if !commas_are_decimal && word.contains(',') {
                    commas_are_decimal = !ascii_number::could_be_thousands(word);
                    first_doubt.get_or_insert_with(|| (place(), word.to_owned()));
                }
                row.push(value);
                if row.len() == width {
                    canvas.put(0, rows, &row);
                    rows += 1;
                    row.clear();
                }
            }
            if count - before == width {
                even_lines += 1;
            } else if count > before {
                first_uneven.get_or_insert((line_number, count - before));
            }
            bytes.clear();
        }

        if count != width * height {
            return Err(match first_uneven {
                Some((line, values))
                    if line < line_number && (even_lines > 0 || count == values * height) =>
                {
                    let cause = format!("it has {values} values, but ncols is {width}");
                    Fault::damaged(format!("line {line}"), cause)
                }
                _ => {
                    let verdict = if count < width * height {
                        "it is truncated"
                    } else {
                        "there are too many"
                    };
                    let cause = format!(
                        "the file ends after {count} values, and ncols and nrows call for {width} x \
                         {height} = {}; {verdict}",
                        width * height
                    );
                    Fault::damaged(format!("line {line_number}"), cause)
                }
            });
        }
        match first_doubt {
            Some((place, word)) if !commas_are_decimal => Err(Fault::Ambiguous(format!(
                "{place}: the comma in `{word}` could mark thousands or decimals; remove the commas, \
                 or write points in their place"
            ))),
            _ => Ok(()),
        }
    }
}
