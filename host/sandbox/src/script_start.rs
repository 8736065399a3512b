//! Starts a script once outside any match, so that a mistake that would lose it every match can be said first.

use bout_core::{Contestant, Digest, Equipment, FaultReport, Limits, Match, Params, Request, Rulebook, Seating};

use crate::{
    Bot, Sandbox, Watch,
    opening::{self, Opening, WithMatch},
    player::Sandboxed,
    protocol::{Protocol, Seated},
    stopped::Stopped,
};

impl Sandbox {
    /// What is likely wrong with a script, if anything. Components are not tried, because their compilers check them.
    ///
    /// A failure of the host or of the game is left for a match to report.
    pub fn script_warning(
        &self,
        rulebook: &dyn Rulebook,
        bot: &Bot,
        limits: Limits,
        params: &Params,
    ) -> Option<String> {
        if let Some(warning) = bot.script.as_ref()?.warning() {
            return Some(warning.into());
        }
        let anybody = Contestant { name: String::new(), sha256: Digest::default(), limits };
        let equipment = vec![Equipment { runtime: None, params: params.clone() }; rulebook.seats()];
        let meter = Equipment::match_meter("", &equipment).into();
        let seating = &Seating { seed: Digest::default(), bots: vec![&anybody; rulebook.seats()], meter };
        let opening = Opening::plain(rulebook, seating, opening::referee_of(rulebook));
        let fault = self.threads().install(|| opening.open(TrialStart { bot, seating })).ok()??;
        let frames: String = fault.backtrace.iter().map(|frame| format!("\n  in {frame}")).collect();
        Some(format!("it fails when it starts, and will forfeit ({}): {}{frames}", fault.kind, fault.message))
    }
}

struct TrialStart<'a> {
    bot: &'a Bot,
    seating: &'a Seating<'a>,
}

impl WithMatch for TrialStart<'_> {
    type Output = Option<FaultReport>;

    fn run<P: Protocol>(self, protocol: P, mut game: Match<P::State>) -> Result<Self::Output, Stopped> {
        let Some(seat) = game.to_act().next() else { return Ok(None) };
        let Request::Start { setup, seed, allowance } = game.request(seat).map_err(Into::into)? else {
            return Ok(None);
        };
        let mut player = Sandboxed::seated(protocol, self.bot, self.seating, seat, Watch::default());
        let has_failed = player.start(&setup, seed, allowance)?.is_err();
        Ok(player.finish().log.pop().filter(|_| has_failed).and_then(|entry| entry.fault))
    }
}
