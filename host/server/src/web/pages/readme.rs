//! A game's README, or the organiser's introduction, as part of a page. Its markup stays text, and it makes the browser request nothing.

use askama::Template;
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

#[derive(Template)]
#[template(source = "{{ html|safe }}", ext = "html")]
pub(super) struct Readme {
    html: String,
}

impl Readme {
    pub fn new(markdown: &str) -> Self {
        Self::of_events(parse(markdown))
    }

    /// For a page that shows the [`title`] by itself.
    pub fn without_title(markdown: &str) -> Self {
        let mut events = parse(markdown).peekable();
        if let Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) = events.peek() {
            events.find(|event| matches!(event, Event::End(TagEnd::Heading(_))));
        }
        Self::of_events(events)
    }

    fn of_events<'a>(events: impl Iterator<Item = Event<'a>>) -> Self {
        let mut is_linked = Vec::new();
        let markup = |text: &'static str| Event::Html(text.into());
        let harmless = events.flat_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => vec![Event::Text(text)],
            Event::Start(Tag::HtmlBlock) => vec![Event::Start(Tag::Paragraph)],
            Event::End(TagEnd::HtmlBlock) => vec![Event::End(TagEnd::Paragraph)],
            // An image becomes a link to it. Links can't nest, and the ladder has none of the game's other files.
            Event::Start(
                Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id },
            ) => {
                let is_link = leads_to_the_web(&dest_url) && !is_linked.contains(&true);
                is_linked.push(is_link);
                Vec::from_iter(is_link.then_some(Event::Start(Tag::Link { link_type, dest_url, title, id })))
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                Vec::from_iter((is_linked.pop() == Some(true)).then_some(Event::End(TagEnd::Link)))
            }
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => vec![markup("<h2>")],
            Event::End(TagEnd::Heading(HeadingLevel::H1)) => vec![markup("</h2>")],
            // Alignment needs a style attribute, which the page's policy forbids.
            Event::Start(Tag::Table(columns)) => vec![
                markup(r#"<div class="card scroll" role="group" aria-label="Table" tabindex="0">"#),
                Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
            ],
            Event::Start(Tag::CodeBlock(_)) => vec![markup(r#"<div class="code">"#), event],
            Event::End(TagEnd::Table | TagEnd::CodeBlock) => vec![event, markup("</div>")],
            event => vec![event],
        });
        let mut html = String::new();
        html::push_html(&mut html, harmless);
        Self { html }
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown.trim_start_matches('\u{feff}'), Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// The text of a first-level heading at the start.
pub(super) fn title(markdown: &str) -> Option<String> {
    let mut events = parse(markdown);
    matches!(events.next()?, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })).then(|| plain_text(events))
}

/// The text of the first paragraph.
pub(super) fn summary(markdown: &str) -> Option<String> {
    let mut events = parse(markdown);
    events.find(|event| *event == Event::Start(Tag::Paragraph)).map(|_| plain_text(events))
}

/// Up to the end of the heading or the paragraph.
fn plain_text<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let inside = events.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_) | TagEnd::Paragraph)));
    let text = inside.map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text,
        Event::SoftBreak | Event::HardBreak => " ".into(),
        _ => "".into(),
    });
    text.map(|text| text.into_string()).collect()
}

fn leads_to_the_web(address: &str) -> bool {
    let scheme = address.split_once(':').map_or("", |(scheme, _)| scheme);
    ["https", "http", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html(markdown: &str) -> String {
        Readme::without_title(markdown).to_string().replace('\n', "")
    }

    #[test]
    fn an_introduction_keeps_its_first_heading() {
        assert_eq!(Readme::new("\u{feff}# Welcome").to_string(), "<h2>Welcome</h2>");
    }

    #[test]
    fn markup_stays_text_and_only_links_to_the_web_are_kept() {
        assert_eq!(
            html("\u{feff}# Nim\r\n\r\n# Rules\r\n*Take* <b>one"),
            "<h2>Rules</h2><p><em>Take</em> &lt;b&gt;one</p>"
        );
        assert_eq!(html("<script>go()</script>"), "<p>&lt;script&gt;go()&lt;/script&gt;</p>");
        assert_eq!(html("[a](JavaScript:go()) [b](../b.md) ![c](c.png) <data:d>"), "<p>a b c data:d</p>");
        assert_eq!(html("![a](https://example.org/a)"), r#"<p><a href="https://example.org/a">a</a></p>"#);
        assert_eq!(html("[![a](http://a)](http://b)"), r#"<p><a href="http://b">a</a></p>"#);
        assert!(!html("| a |\n|--:|\n| 1 |").contains("style"));
    }
}
