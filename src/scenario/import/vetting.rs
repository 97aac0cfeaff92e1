//! Checks a Tiled file before the `tiled` crate reads it, since that trusts every size that a file
//! claims.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use crate::{files::read_text, scenario::LARGEST_SIDE};

const LARGEST_FILE: u64 = 64 << 20;
/// In all layers together.
const MOST_CELLS: u64 = 8 * (LARGEST_SIDE * LARGEST_SIDE) as u64;
/// In one tileset.
const MOST_TILES: u64 = 100_000;
const DEEPEST_NESTING: usize = 64;
const BYTES_PER_CELL: u64 = 4;

pub fn read(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    let text = read_text(File::open(path)?, LARGEST_FILE).map_err(io::Error::other)?;
    vet(text.as_bytes()).map_err(io::Error::other)?;
    Ok(Cursor::new(text.into_bytes()))
}

/// XML that is not well-formed is left for `tiled` to report.
fn vet(bytes: &[u8]) -> Result<(), String> {
    let mut xml = quick_xml::Reader::from_reader(bytes);
    xml.expand_empty_elements(true);
    let mut scan = Scan::default();
    loop {
        match xml.read_event() {
            Ok(Event::Start(tag)) => scan.open(&tag)?,
            Ok(Event::Text(text)) => scan.add_text(&text),
            Ok(Event::CData(text)) => scan.add_text(&text),
            Ok(Event::End(_)) => scan.close()?,
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

/// What is known at some point in the file.
#[derive(Default)]
struct Scan {
    depth: usize,
    /// An infinite map's layers are in chunks, each with its own size.
    is_infinite: bool,
    total_cells: u64,
    layer_name: String,
    /// How many cells the latest layer or chunk claims to have.
    claimed_cells: u64,
    encoding: String,
    compression: String,
    /// What the open `data` or `chunk` holds so far.
    data: Option<Vec<u8>>,
}

impl Scan {
    fn open(&mut self, tag: &BytesStart) -> Result<(), String> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(format!("it is nested more than {DEEPEST_NESTING} deep"));
        }
        match tag.name().as_ref() {
            b"map" => self.is_infinite = attribute(tag, "infinite") == "1",
            b"tileset" if number(tag, "tilecount") > MOST_TILES => {
                return Err(format!(
                    "a tileset has more than the limit of {MOST_TILES} tiles"
                ));
            }
            b"layer" if self.is_infinite => self.layer_name = attribute(tag, "name"),
            b"chunk" if self.is_infinite => {
                self.claim_cells(tag)?;
                self.data = Some(Vec::new());
            }
            b"layer" | b"chunk" => {
                self.claim_cells(tag)?;
                self.layer_name = attribute(tag, "name");
            }
            b"data" => {
                self.encoding = attribute(tag, "encoding");
                self.compression = attribute(tag, "compression");
                self.data = (!self.is_infinite).then(Vec::new);
            }
            _ => {}
        }
        Ok(())
    }

    fn claim_cells(&mut self, tag: &BytesStart) -> Result<(), String> {
        self.claimed_cells = number(tag, "width") * number(tag, "height");
        self.total_cells = self.total_cells.saturating_add(self.claimed_cells);
        if self.total_cells > MOST_CELLS {
            return Err(format!(
                "its layers have more than {MOST_CELLS} cells, \
                 and a map is at most {LARGEST_SIDE} each way"
            ));
        }
        Ok(())
    }

    fn add_text(&mut self, text: &[u8]) {
        if let Some(data) = &mut self.data {
            data.extend_from_slice(text);
        }
    }

    fn close(&mut self) -> Result<(), String> {
        self.depth = self.depth.saturating_sub(1);
        let Some(data) = self.data.take() else {
            return Ok(());
        };
        let fault = match self.count_cells(&data) {
            Some(cells) if cells < self.claimed_cells => "is cut short",
            Some(cells) if cells > self.claimed_cells => "has more tiles than its size allows",
            _ => return Ok(()),
        };
        Err(format!("the layer {:?} {fault}", self.layer_name))
    }

    /// `None` if the data cannot be decoded, which is left for `tiled` to report.
    fn count_cells(&self, data: &[u8]) -> Option<u64> {
        match self.encoding.as_str() {
            "csv" => Some(data.split(|&byte| byte == b',').count() as u64),
            "base64" => self.count_packed_cells(&STANDARD.decode(data.trim_ascii()).ok()?),
            _ => None,
        }
    }

    /// Stops one cell past the claim, since a little data may unpack to any size.
    fn count_packed_cells(&self, packed: &[u8]) -> Option<u64> {
        let unpacked: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            _ => return None,
        };
        let mut limited = unpacked.take(BYTES_PER_CELL * (self.claimed_cells + 1));
        let bytes = io::copy(&mut limited, &mut io::sink()).ok()?;
        Some(bytes / BYTES_PER_CELL)
    }
}

/// Empty if the tag lacks it.
fn attribute(tag: &BytesStart, name: &str) -> String {
    match tag.try_get_attribute(name) {
        Ok(Some(attribute)) => String::from_utf8_lossy(&attribute.value).into_owned(),
        Ok(None) | Err(_) => String::new(),
    }
}

fn number(tag: &BytesStart, name: &str) -> u64 {
    attribute(tag, name).parse::<u32>().map_or(0, u64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map_with_layer(size: u32, encoding: &str, data: &str) -> String {
        let data = format!(r#"<data encoding="{encoding}">{data}</data>"#);
        format!(r#"<map><layer name="L" width="{size}" height="{size}">{data}</layer></map>"#)
    }

    #[test]
    fn sizes_that_a_file_only_claims_are_refused() {
        assert_eq!(vet(map_with_layer(2, "csv", "1,1,1,1").as_bytes()), Ok(()));
        for (file, cause) in [
            (map_with_layer(2, "csv", "1,1,1"), "cut short"),
            (map_with_layer(2, "base64", "AQAAAA=="), "cut short"),
            (map_with_layer(1, "csv", "1,1"), "more tiles"),
            (map_with_layer(10_240, "csv", "1"), "at most 512"),
            (r#"<tileset tilecount="400000000"/>"#.to_owned(), "limit"),
            ("<group>".repeat(100), "nested"),
        ] {
            let fault = vet(file.as_bytes()).expect_err(&file);
            assert!(fault.contains(cause), "{file}");
        }
    }
}
