//! A run of text with code, names and links in it. Whatever goes in comes out as text, never as markup.

use askama::Template;

/// Inline text. A plain string converts to it, and the methods append to it.
///
/// ```
/// use bout_report::Text;
///
/// let text = Text::from("Raise ").code("--fuel").plain(" for ").name("<b>");
/// assert_eq!(text.to_string(), r#"Raise <code>--fuel</code> for <bdi class="name">&#60;b&#62;</bdi>"#);
/// ```
#[derive(Clone, Debug, Default, Template)]
#[template(path = "text.html")]
pub struct Text {
    spans: Vec<Span>,
}

#[derive(Clone, Debug)]
enum Span {
    Plain(String),
    Quiet(String),
    Strong(String),
    Code(String),
    Name(String),
    Link { text: String, href: String },
}

impl Text {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn plain(self, text: impl Into<String>) -> Self {
        self.then(Span::Plain(text.into()))
    }

    /// Text that steps back, such as a unit or a zero.
    pub fn quiet(self, text: impl Into<String>) -> Self {
        self.then(Span::Quiet(text.into()))
    }

    pub fn strong(self, text: impl Into<String>) -> Self {
        self.then(Span::Strong(text.into()))
    }

    pub fn code(self, text: impl Into<String>) -> Self {
        self.then(Span::Code(text.into()))
    }

    /// A bot's or a team's name. It is set apart, so that one written right to left can't reorder its neighbours.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.then(Span::Name(name.into()))
    }

    /// `href` is escaped for HTML only: percent-encode any user's text in it.
    pub fn link(self, text: impl Into<String>, href: impl Into<String>) -> Self {
        self.then(Span::Link { text: text.into(), href: href.into() })
    }

    fn then(mut self, span: Span) -> Self {
        self.spans.push(span);
        self
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new().plain(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::new().plain(text)
    }
}
