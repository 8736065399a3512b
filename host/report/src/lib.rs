//! HTML pages, charts and the replay viewer: values in, one self-contained file out.
//!
//! A [`Page`] is built from parts: [`Text`], [`Table`], [`LinePlot`], [`BarPlot`], [`Standings`], [`WinTable`] and
//! [`Viewer`]. All but the viewer are plain HTML and SVG that read without JavaScript. [`Report`] and
//! [`ShownMatch::page`] are whole pages made of them.
//!
//! No game is named here: the viewer of one is `web/games/<game>.js`, with its style beside it. All custom
//! games share `web/games/custom.js`.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod assets;
mod axis;
mod bot_tables;
mod columns;
pub mod figures;
mod flame_graph;
mod gauge;
mod league;
mod matches;
mod page;
mod plot;
mod profiles;
mod removals;
mod replay;
mod standings;
mod survey;
mod table;
mod text;
mod v1;
mod verification;
mod viewer;
mod win_table;

pub use axis::Axis;
pub use flame_graph::{flame_graph, flame_graph_page, folded_stack};
pub use league::{Report, capitalised};
pub use page::{Page, Tone};
pub use plot::{BarPlot, LinePlot};
pub use removals::add_removals;
pub use replay::{ShownMatch, shorten_log, stage_name};
pub use standings::Standings;
pub use survey::Survey;
pub use table::{Cell, Table};
pub use text::Text;
pub use v1::{LeagueReport, replay_page, replay_with_logs};
pub use verification::Verification;
pub use viewer::{Packed, Viewer};
pub use win_table::WinTable;
