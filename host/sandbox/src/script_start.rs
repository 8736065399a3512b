//! Starts a script once outside any match, so that a mistake that would lose it every match can be said first.

use bout_core::{Digest, FaultReport, Limits, Player, Referee, Seat};

use crate::{
    Bot, Sandbox, Watch,
    games::{self, Binding, WithBinding},
    player::Sandboxed,
};

impl Sandbox {
    /// What is likely wrong with a script, if anything. Components are not tried, because their compilers check them.
    pub fn script_warning(&self, referee: &dyn Referee, bot: &Bot, limits: Limits) -> Option<String> {
        if let Some(warning) = bot.script.as_ref()?.warning() {
            return Some(warning.into());
        }
        let start = TrialStart { referee, bot, limits };
        let fault = self.threads().install(|| games::with_binding(referee.game(), start))??;
        let frames: String = fault.backtrace.iter().map(|frame| format!("\n  in {frame}")).collect();
        Some(format!("it fails when it starts, and will forfeit ({}): {}{frames}", fault.kind, fault.message))
    }
}

struct TrialStart<'a> {
    referee: &'a dyn Referee,
    bot: &'a Bot,
    limits: Limits,
}

impl WithBinding for TrialStart<'_> {
    type Output = Option<FaultReport>;

    /// A failure of the host is left for a match to report.
    fn run<G: Binding>(self) -> Self::Output {
        let setup = self.referee.of::<G>()?.opening(Digest::default()).setup(Seat::First, 0);
        let mut player = Sandboxed::<G>::new(self.bot, self.limits, Watch::default());
        player.start(&setup, 0, self.limits.start_fuel).ok()?.err()?;
        player.finish().log.pop()?.fault
    }
}
