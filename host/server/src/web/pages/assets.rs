//! The scripts and styles in `web/`, which a served page carries after the report's own.

use bout_report::Page;
use include_dir::{Dir, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// Each module comes after those that it imports.
fn add(page: &mut Page, files: &[&str]) {
    for path in files {
        let source = WEB.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default();
        if path.ends_with(".css") {
            page.add_style(source)
        } else {
            page.add_script(source)
        };
    }
}

pub(in crate::web) fn add_site(page: &mut Page) {
    add(page, &["site.css", "site.js"]);
}

pub(in crate::web) fn add_playground(page: &mut Page) {
    add(page, &["practice.css", "api.js", "table.js", "drafts.js", "levels.js", "playground.js"]);
}

pub(in crate::web) fn add_by_hand(page: &mut Page, stage: &str) {
    add(page, &["practice.css", "api.js", "table.js", &format!("games/{stage}.js"), "by-hand.js"]);
}
