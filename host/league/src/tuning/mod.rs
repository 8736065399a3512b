//! What budgets do to a league, worked out from one measuring run. Fuel is exact, so all of this is.

mod budget;
mod distribution;
mod measurement;
mod needs;
mod point;

pub use budget::{BankRule, Budget, Scale, rung_above, rung_at_least, rung_below};
pub use distribution::Distribution;
pub use measurement::{Appetite, MatchCost, Measured, Measurement, Peak, Seen};
pub use needs::{fits, needs};
pub use point::{Point, PointBot, PointTally};
