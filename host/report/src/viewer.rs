//! The replay viewer's place in a page, and how a replay gets to it. The viewer itself is `web/viewer.js`.

use std::io::Write;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

/// A viewer of one replay, for [`Page::viewer`](crate::Page::viewer).
///
/// A replay is the JSON that `bout match --json` prints. It may have one more key, `logs`: for each seat, a list of
/// `{"step", "at", "text", "fault"}`, where `step` counts calls from 0 and `fault` is `null` or
/// `{"kind", "message", "backtrace"}`.
#[derive(Clone, Debug, Template)]
#[template(path = "viewer.html")]
pub struct Viewer {
    game: String,
    source: Source,
    is_playing: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Page(Packed),
    Url(String),
}

impl Viewer {
    /// The replay travels inside the page.
    pub fn embedded(game: &str, replay: &impl Serialize) -> Self {
        Self { game: game.into(), source: Source::Page(Packed::new(replay)), is_playing: false }
    }

    /// The browser fetches the replay from `url`, on the server of a [`served`](crate::Page::served) page.
    pub fn from_url(game: &str, url: impl Into<String>) -> Self {
        Self { game: game.into(), source: Source::Url(url.into()), is_playing: false }
    }

    /// It starts to play by itself, unless the reader has asked for less motion.
    pub fn playing(self) -> Self {
        Self { is_playing: true, ..self }
    }

    pub(crate) fn game(&self) -> &str {
        &self.game
    }
}

/// JSON, deflated and in base64: a browser unpacks it by itself, and it holds nothing that HTML reads as markup.
#[derive(Clone, Debug)]
pub struct Packed(String);

impl Packed {
    pub fn new(value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).expect("a page's data has only text for keys");
        let mut deflater = ZlibEncoder::new(Vec::new(), Compression::new(2));
        let deflated = deflater.write_all(&json).and_then(|()| deflater.finish()).expect("a vector takes any write");
        Self(BASE64_STANDARD.encode(deflated))
    }

    /// The bytes that it adds to a page.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}
