//! XML as a stream of elements and text, without namespaces. No entity of the file's own is expanded.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub enum Node<'a> {
    Open(Element<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let found = self.0.attributes().flatten().find(|attribute| attribute.key.local_name().into_inner() == name)?;
        Some(found.normalized_value(XmlVersion::Explicit1_0).ok()?.into_owned())
    }
}

/// Gives nothing if `xml` is malformed or cut short.
pub fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Option<()> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_i64;
    loop {
        match reader.read_event().ok()? {
            Event::Start(start) => {
                depth += 1;
                visit(Node::Open(Element(&start)));
            }
            Event::End(end) => {
                depth -= 1;
                visit(Node::Close(end.local_name().into_inner()));
            }
            Event::Text(text) => visit(Node::Text(&text.xml10_content())),
            Event::CData(text) => visit(Node::Text(&text.xml10_content())),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().ok()? {
                Some(character) => visit(Node::Text(character.encode_utf8(&mut [0; 4]))),
                None => visit(Node::Text(resolve_xml_entity(&entity.xml10_content())?)),
            },
            Event::Eof => return (depth == 0).then_some(()),
            _ => {}
        }
    }
}
