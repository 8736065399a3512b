//! The entries that an organiser took out of a season, as every page of that season lists them.

use bout_league::Removed;

use crate::{Page, Text};

/// Adds nothing if there are none. `address` gives an entry's own page by its number, if it has one.
pub fn add_removals(page: &mut Page, removed: &[Removed], address: impl Fn(u32) -> Option<String>) {
    if removed.is_empty() {
        return;
    }
    let lines = removed.iter().map(|Removed { entry, name, reason, .. }| {
        let name = address(*entry).map_or_else(|| Text::new().name(name), |address| Text::new().link(name, address));
        name.plain(": ").name(reason)
    });
    page.heading("Removed")
        .paragraph("The organiser removed these entries, with all their matches, and gave a reason.");
    page.list(lines);
}
