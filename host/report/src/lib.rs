//! HTML pages, charts and the replay viewer: values in, one self-contained file out.
//!
//! A [`Page`] is built from parts: [`Text`], [`Table`], [`LinePlot`], [`BarPlot`], [`Standings`], [`WinTable`] and
//! [`Viewer`]. All but the viewer are plain HTML and SVG that read without JavaScript. [`LeagueReport`] and
//! [`replay_page`] are whole pages made of them.
//!
//! No game is named here: the viewer of one is `web/games/<game>.js`, with its style beside it.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod assets;
mod axis;
pub mod figures;
mod flame_graph;
mod gauge;
mod league;
mod matches;
mod page;
mod plot;
mod removals;
mod replay;
mod standings;
mod survey;
mod table;
mod text;
mod verification;
mod viewer;
mod win_table;

pub use axis::Axis;
pub use flame_graph::{flame_graph, folded_stack};
pub use league::LeagueReport;
pub use page::{Page, Tone};
pub use plot::{BarPlot, LinePlot};
pub use removals::add_removals;
pub use replay::{replay_page, replay_with_logs, shorten_log};
pub use standings::Standings;
pub use survey::Survey;
pub use table::{Cell, Table};
pub use text::Text;
pub use verification::Verification;
pub use viewer::{Packed, Viewer};
pub use win_table::WinTable;
