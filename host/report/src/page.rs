//! The page that everything else stands in: one file with its style and script inside, and a policy that forbids the rest.

use std::fmt::Write;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::{Text, Viewer, assets};

/// A page, built from top to bottom. All text is escaped, and the same calls give the same bytes.
///
/// ```
/// use bout_report::{Axis, BarPlot, Page};
///
/// let mut page = Page::new("Fuel for the arena");
/// page.lead("Every bot fits in 2M fuel.").fact("Bots", "5");
/// page.heading("Needs").add(&BarPlot::new("Fuel that each bot needs", Axis::log("Fuel")).bar("rusher", 23e3));
/// page.heading("Recommended").paragraph("Paste this into the league file.").code("[limits]\nfuel = \"2M\"");
/// assert!(page.render().starts_with("<!doctype html>"));
/// ```
///
/// The policy allows no `style` attribute and no other script. Markup of your own, passed to [`Page::add`], can use
/// the classes `card`, `padded`, `quiet` and `note`; forms, inputs and buttons are styled as they are.
#[derive(Clone, Debug, Default)]
pub struct Page {
    title: String,
    lead: Option<Text>,
    facts: Vec<(String, Text)>,
    site: Vec<(String, String)>,
    sections: Vec<(String, String)>,
    body: String,
    game: Option<String>,
    served: bool,
    loads_scripts: bool,
    /// The server's own, which follow those of every page.
    styles: Vec<&'static str>,
    modules: Vec<&'static str>,
}

/// The tone of a [`Page::notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Pass,
    Fail,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Lets the page fetch replays from its own server and send forms to it. Other pages can reach nothing.
    pub fn served(&mut self) -> &mut Self {
        self.served = true;
        self
    }

    /// Internal: lets the page's script import others from its own server.
    #[doc(hidden)]
    pub fn loads_scripts(&mut self) -> &mut Self {
        self.loads_scripts = true;
        self
    }

    /// Internal: adds a style sheet.
    #[doc(hidden)]
    pub fn add_style(&mut self, sheet: &'static str) -> &mut Self {
        self.styles.push(sheet);
        self
    }

    /// Internal: adds a module, which is joined to those before it.
    #[doc(hidden)]
    pub fn add_script(&mut self, module: &'static str) -> &mut Self {
        self.modules.push(module);
        self
    }

    /// Adds a link to the top bar. A page with none lists its own headings there.
    pub fn site_link(&mut self, text: impl Into<String>, href: impl Into<String>) -> &mut Self {
        self.site.push((text.into(), href.into()));
        self
    }

    /// Sets the sentence under the title: the page's answer.
    pub fn lead(&mut self, text: impl Into<Text>) -> &mut Self {
        self.lead = Some(text.into());
        self
    }

    /// Adds a headline figure under the title.
    pub fn fact(&mut self, label: impl Into<String>, value: impl Into<Text>) -> &mut Self {
        self.facts.push((label.into(), value.into()));
        self
    }

    /// Starts a section. Its anchor is its words in lower case with hyphens: `#who-beats-whom`.
    pub fn heading(&mut self, text: &str) -> &mut Self {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut id = words.collect::<Vec<_>>().join("-").to_lowercase();
        if id.is_empty() || self.sections.iter().any(|(_, href)| href[1..] == id) {
            id = format!("{id}-{}", self.sections.len() + 1);
        }
        self.sections.push((text.into(), format!("#{id}")));
        self.add(&Block::Heading(&id, text))
    }

    pub fn subheading(&mut self, text: impl Into<Text>) -> &mut Self {
        self.add(&Block::Subheading(text.into()))
    }

    pub fn paragraph(&mut self, text: impl Into<Text>) -> &mut Self {
        self.add(&Block::Paragraph(text.into()))
    }

    /// Small print, such as how to read the table above.
    pub fn note(&mut self, text: impl Into<Text>) -> &mut Self {
        self.add(&Block::Note(text.into()))
    }

    /// A verdict in a box.
    pub fn notice(&mut self, tone: Tone, text: impl Into<Text>) -> &mut Self {
        self.add(&Block::Notice(tone, text.into()))
    }

    pub fn list<T: Into<Text>>(&mut self, items: impl IntoIterator<Item = T>) -> &mut Self {
        self.add(&Block::List(items.into_iter().map(Into::into).collect()))
    }

    /// Names and their values, such as settings.
    pub fn terms<N: Into<String>, V: Into<Text>>(&mut self, terms: impl IntoIterator<Item = (N, V)>) -> &mut Self {
        self.add(&Block::Terms(terms.into_iter().map(|(name, value)| (name.into(), value.into())).collect()))
    }

    /// Lines to paste, with a button that copies them.
    pub fn code(&mut self, code: &str) -> &mut Self {
        self.add(&Block::Code(code))
    }

    /// Adds a table, a plot, standings, a win table, or an HTML template of your own.
    pub fn add(&mut self, part: &impl Template) -> &mut Self {
        writeln!(self.body, "{part}").expect("a part writes only values that can be written");
        self
    }

    /// Adds a replay viewer, and with it the script for its game. A page shows one game.
    pub fn viewer(&mut self, viewer: &Viewer) -> &mut Self {
        self.showing(viewer.game()).add(viewer)
    }

    /// Internal: adds the viewer's script for this game, and no viewer.
    #[doc(hidden)]
    pub fn showing(&mut self, game: &str) -> &mut Self {
        self.game = Some(assets::stage(game).into());
        self
    }

    /// The whole HTML document.
    pub fn render(&self) -> String {
        let style = assets::style(self.game.as_deref(), &self.styles);
        let script = assets::script(self.game.as_deref(), &self.modules);
        let imports = if self.loads_scripts { " 'self'" } else { "" };
        let digest = |source: &str| BASE64_STANDARD.encode(Sha256::digest(source));
        let reach = if self.served { "'self'" } else { "'none'" };
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'{imports}; img-src data:; base-uri 'none'; \
             connect-src {reach}; form-action {reach}",
            digest(&style),
            digest(&script),
        );
        let links = match (&self.site[..], &self.sections[..]) {
            ([], [] | [_] | [_, _]) => &[][..],
            ([], sections) => sections,
            (site, _) => site,
        };
        Document { page: self, links, policy, style, script }.to_string()
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Document<'a> {
    page: &'a Page,
    links: &'a [(String, String)],
    policy: String,
    style: String,
    script: String,
}

#[derive(Template)]
#[template(path = "block.html")]
enum Block<'a> {
    Heading(&'a str, &'a str),
    Subheading(Text),
    Paragraph(Text),
    Note(Text),
    Notice(Tone, Text),
    List(Vec<Text>),
    Terms(Vec<(String, Text)>),
    Code(&'a str),
}
