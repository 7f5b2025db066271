//! Streaming the XML documents in a zip archive.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::io::formats::zip::Archive;

/// Opens the entry at `path`, ignoring letter case and the direction of slashes, as spreadsheet programs do.
pub fn open_document<'a>(archive: &'a mut Archive, path: &str) -> Option<Reader<impl BufRead + 'a>> {
    let index = find_entry(archive, path)?;
    let mut reader = Reader::from_reader(BufReader::new(archive.by_index(index).ok()?));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    Some(reader)
}

pub fn find_entry(archive: &Archive, path: &str) -> Option<usize> {
    archive.file_names().position(|name| name.is_ok_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(path)))
}

/// Calls `visit` with each start tag of the document at `path`. Returns `None` if that is absent or malformed.
pub fn visit_elements(archive: &mut Archive, path: &str, visit: &mut dyn FnMut(&str, &BytesStart)) -> Option<()> {
    let mut reader = open_document(archive, path)?;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(element) => visit(element.local_name().as_ref(), &element),
            Event::Eof => return Some(()),
            _ => {}
        }
    }
}

/// Returns the value of the first attribute called `local_name`, with any namespace prefix.
pub fn get_attribute<'a>(element: &'a BytesStart, local_name: &str) -> Option<Cow<'a, str>> {
    let mut attributes = element.attributes();
    let attribute = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|item| item.key.local_name().as_ref() == local_name)?;
    attribute.normalized_value(XmlVersion::Implicit1_0).ok()
}

pub fn parse_integer_attribute(element: &BytesStart, local_name: &str) -> Option<u32> {
    get_attribute(element, local_name)?.parse().ok()
}
