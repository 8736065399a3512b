//! The style sheet and the script that a page carries inside itself.

use include_dir::{Dir, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The modules of a page with a viewer, each after those that it imports. The game's own comes next, then `main.js`.
const VIEWER_MODULES: [&str; 13] = [
    "values.js",
    "calls.js",
    "timeline.js",
    "picture.js",
    "drawings.js",
    "log.js",
    "controls.js",
    "viewer.js",
    "match-index.js",
    "addresses.js",
    "match-lists.js",
    "search.js",
    "matches.js",
];
/// What the stage of custom games imports, in the same order.
const CUSTOM_MODULES: [&str; 1] = ["games/custom/step-table.js"];
/// Stands for the name of every custom game, since they share one stage.
pub(crate) const CUSTOM_GAME: &str = "custom";

fn file(path: &str) -> &'static str {
    WEB.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// The stage that shows a game. A name that no built-in game has is a custom game's.
pub(crate) fn stage(game: &str) -> &str {
    if WEB.contains(format!("games/{game}.js")) { game } else { CUSTOM_GAME }
}

/// The style of a page, with that of the viewer if it shows a game.
pub(crate) fn style(game: Option<&str>, more: &[&str]) -> String {
    let viewer =
        game.map(|game| ["seats.css", "viewer.css", &format!("games/{game}.css")].map(file)).unwrap_or_default();
    [file("page.css"), file("charts.css")]
        .iter()
        .chain(&viewer)
        .chain(more)
        .flat_map(|sheet| trimmed_lines(sheet))
        .collect()
}

/// The modules of a page joined into one, since a lone file has nothing to import from. So no two modules may declare
/// one name, and an import takes one line.
pub(crate) fn script(game: Option<&str>, more: &[&'static str]) -> String {
    let mut modules = vec![file("dom.js"), file("page.js")];
    if let Some(game) = game {
        modules.extend(VIEWER_MODULES.map(file));
        if game == CUSTOM_GAME {
            modules.extend(CUSTOM_MODULES.map(file));
        }
        modules.extend([file(&format!("games/{game}.js")), file("main.js")]);
    }
    modules.extend(more);
    modules.into_iter().flat_map(trimmed_lines).filter(|line| !line.starts_with("import ")).collect()
}

fn trimmed_lines(source: &str) -> impl Iterator<Item = &str> {
    source.split_inclusive('\n').map(str::trim_start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_used_and_none_can_end_its_element() {
        let games = WEB.get_dir("games").unwrap().files();
        let all: String = games
            .map(|game| game.path().file_stem().unwrap().to_str())
            .map(|game| style(game, &[]) + &script(game, &[]))
            .collect();
        let sources = WEB.files().chain(WEB.get_dir("games/custom").unwrap().files());
        for source in sources.filter(|source| !source.path().to_string_lossy().ends_with(".d.ts")) {
            let opening = source.contents_utf8().unwrap().lines().next().unwrap();
            assert!(all.contains(opening), "{:?} is in no page", source.path());
        }
        for ending in ["</script", "</style", "<!--"] {
            assert!(!all.to_lowercase().contains(ending), "{ending}");
        }
    }
}
