//! What budgets do to a league, worked out from one measuring run. Fuel is exact, so all of this is.

mod budget;
mod cost;
mod distribution;
mod measurement;
mod needs;
mod point;
mod v1;

pub use budget::{BankRule, Budget, Scale, rung_above, rung_at_least, rung_below};
pub use cost::{Cost, SeatCost};
pub use distribution::Distribution;
pub use measurement::{BotAppetite, CallPeak, MeasuredMatch, MeasuringRun, Seen};
pub use needs::{fits, needs};
pub use point::{BudgetBot, BudgetPoint, BudgetTally};
pub use v1::{Appetite, MatchCost, Measured, Measurement, Peak, Point, PointBot, PointTally};
