//! A look at a Tiled file before the `tiled` crate has it, since that trusts every size that a file claims.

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
/// In all layers together, and in one tileset.
const MOST_CELLS: u64 = 8 * (LARGEST_SIDE * LARGEST_SIDE) as u64;
const MOST_TILES: u64 = 100_000;
const DEEPEST: usize = 64;

pub fn read(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    let bytes = read_text(File::open(path)?, LARGEST_FILE)
        .map_err(io::Error::other)?
        .into_bytes();
    vet(&bytes).map_err(io::Error::other)?;
    Ok(Cursor::new(bytes))
}

fn text(tag: &BytesStart, name: &str) -> String {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute
        .map(|attribute| String::from_utf8_lossy(&attribute.value).into_owned())
        .unwrap_or_default()
}

fn number(tag: &BytesStart, name: &str) -> u64 {
    text(tag, name).parse::<u32>().map_or(0, u64::from)
}

/// XML that is not well-formed is left for `tiled` to report.
fn vet(bytes: &[u8]) -> Result<(), String> {
    let (mut xml, mut depth, mut all_cells) = (quick_xml::Reader::from_reader(bytes), 0usize, 0u64);
    let (mut is_infinite, mut layer, mut cells, mut form) =
        (false, String::new(), 0, Default::default());
    // What the open `data` or `chunk` holds so far.
    let mut data: Option<Vec<u8>> = None;
    xml.expand_empty_elements(true);
    loop {
        match xml.read_event() {
            Ok(Event::Start(tag)) => {
                depth += 1;
                match tag.name().as_ref() {
                    _ if depth > DEEPEST => {
                        return Err(format!("it is nested more than {DEEPEST} deep"));
                    }
                    b"map" => is_infinite = text(&tag, "infinite") == "1",
                    b"tileset" if number(&tag, "tilecount") > MOST_TILES => {
                        return Err(format!(
                            "a tileset has more than the limit of {MOST_TILES} tiles"
                        ));
                    }
                    b"layer" if is_infinite => layer = text(&tag, "name"),
                    b"layer" | b"chunk" => {
                        cells = number(&tag, "width") * number(&tag, "height");
                        all_cells = all_cells.saturating_add(cells);
                        if is_infinite {
                            data = Some(Vec::new())
                        } else {
                            layer = text(&tag, "name")
                        }
                    }
                    b"data" => {
                        form = (text(&tag, "encoding"), text(&tag, "compression"));
                        data = (!is_infinite).then(Vec::new);
                    }
                    _ => {}
                }
                if all_cells > MOST_CELLS {
                    return Err(format!(
                        "its layers have more than {MOST_CELLS} cells, and a map is at most {LARGEST_SIDE} each way"
                    ));
                }
            }
            Ok(Event::Text(part)) => data.iter_mut().for_each(|data| data.extend(part.as_ref())),
            Ok(Event::CData(part)) => data.iter_mut().for_each(|data| data.extend(part.as_ref())),
            Ok(Event::End(_)) => {
                depth = depth.saturating_sub(1);
                if let Some(held) = data
                    .take()
                    .and_then(|data| count(&data, &form, cells))
                    .filter(|&held| held != cells)
                {
                    let fault = if held < cells {
                        "is cut short"
                    } else {
                        "has more tiles than its size allows"
                    };
                    return Err(format!("the layer {layer:?} {fault}"));
                }
            }
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

/// The cells in some data, counted no further than one past `expected`.
fn count(data: &[u8], (encoding, compression): &(String, String), expected: u64) -> Option<u64> {
    if encoding == "csv" {
        return Some(data.split(|&byte| byte == b',').count() as u64);
    }
    let packed = STANDARD
        .decode(data.trim_ascii())
        .ok()
        .filter(|_| encoding == "base64")?;
    let unpacked: Box<dyn Read> = match compression.as_str() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        _ => return None,
    };
    io::copy(&mut unpacked.take(4 * (expected + 1)), &mut io::sink())
        .ok()
        .map(|bytes| bytes / 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_that_a_file_only_claims_are_refused() {
        let layer = |size: u32, data: &str| {
            format!(
                r#"<map><layer name="L" width="{size}" height="{size}"><data encoding={data}</data></layer></map>"#
            )
        };
        assert_eq!(vet(layer(2, r#""csv">1,1,1,1"#).as_bytes()), Ok(()));
        for (file, cause) in [
            (layer(2, r#""csv">1,1,1"#), "cut short"),
            (layer(2, r#""base64">AQAAAA=="#), "cut short"),
            (layer(1, r#""csv">1,1"#), "more tiles"),
            (layer(10_240, r#""csv">1"#), "at most 512"),
            (r#"<tileset tilecount="400000000"/>"#.to_owned(), "limit"),
            ("<group>".repeat(100), "nested"),
        ] {
            assert!(
                vet(file.as_bytes()).is_err_and(|fault| fault.contains(cause)),
                "{file}"
            );
        }
    }
}
