//! What the arena's house bots share: a reading of the tick, and the footwork of `trapper` and `cadence`.

mod directions;
mod footwork;
mod situation;

pub use directions::Directions;
pub use footwork::Footwork;
pub use situation::Situation;
