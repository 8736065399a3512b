//! The flags that several commands share.

mod global;
mod ladder;
mod league;

pub use global::GlobalArgs;
pub use ladder::{AdmissionArgs, open_or_create_ladder};
pub use league::{LeagueArgs, LimitArgs, MatchArgs, check_is_not_a_bot};

/// Whether an output's name asks for HTML.
pub fn is_page(file: &std::path::Path) -> bool {
    file.extension().is_some_and(|extension| ["html", "htm"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
