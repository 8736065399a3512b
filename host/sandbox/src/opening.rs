//! Begins a match of any game, and hands it to code that is generic over its [`Protocol`].

use std::marker::PhantomData;

use bout_core::{HostFailure, Match, Referee, Rulebook, RulebookKind, SeatSet, Seating};

use crate::{
    admission::Refusal,
    bot::Bot,
    built_in::Typed,
    custom::{HostedGame, Looks},
    games::{self, Binding, WithBinding},
    protocol::Protocol,
    stopped::Stopped,
};

/// Work that needs a match's types.
pub(crate) trait WithMatch {
    type Output;

    fn run<P: Protocol>(self, protocol: P, game: Match<P::State>) -> Result<Self::Output, Stopped>;
}

#[derive(Clone, Copy)]
pub(crate) struct Opening<'a> {
    pub rulebook: &'a dyn Rulebook,
    pub seating: &'a Seating<'a>,
    /// A custom game's referee, in the engine that this match runs in.
    pub referee: Option<&'a Bot>,
    /// The seats that are told their legal commands.
    pub legal_for: SeatSet,
    /// The seats that are given a picture with each observation.
    pub pictures_for: SeatSet,
    pub logs: bool,
    /// Whether [`State::spare_setup`](bout_core::State::spare_setup) may be called.
    pub spare_setups: bool,
}

impl<'a> Opening<'a> {
    /// For a match of which only the record is wanted.
    pub fn plain(rulebook: &'a dyn Rulebook, seating: &'a Seating<'a>, referee: Option<&'a Bot>) -> Self {
        let nobody = SeatSet::default();
        Self { rulebook, seating, referee, legal_for: nobody, pictures_for: nobody, logs: false, spare_setups: false }
    }

    /// It may run the referee, so it needs a thread with enough stack.
    pub fn open<W: WithMatch>(self, work: W) -> Result<W::Output, Stopped> {
        let (game, seats) = (self.rulebook.game(), self.seating.bots.len());
        if seats != self.rulebook.seats() {
            return Err(HostFailure(format!("{seats} bots were seated at {} seats", self.rulebook.seats())).into());
        }
        let opened = match self.rulebook.kind() {
            RulebookKind::BuiltIn(referee) => games::with_binding(game, Duelling { referee, opening: self, work }),
            RulebookKind::Custom(rules) => HostedGame::of(rules).zip(self.referee).map(|(hosted, referee)| {
                let Self { legal_for, pictures_for, logs, spare_setups, .. } = self;
                let looks = Looks { legal_for, pictures_for, logs, spare_setups, painter: None };
                work.run(hosted.protocol(), hosted.begin(referee, rules, self.seating, looks)?)
            }),
        };
        opened.unwrap_or_else(|| Err(HostFailure(format!("the sandbox has not loaded the game {game}")).into()))
    }
}

/// The component that referees a custom game.
pub(crate) fn referee_of(rulebook: &dyn Rulebook) -> Option<&Bot> {
    match rulebook.kind() {
        RulebookKind::BuiltIn(_) => None,
        RulebookKind::Custom(rules) => HostedGame::of(rules).map(HostedGame::referee),
    }
}

impl Bot {
    /// Refuses a bot of another game, or of another version of a custom one.
    pub fn check_rulebook(&self, rulebook: &dyn Rulebook) -> Result<(), Refusal> {
        match rulebook.kind() {
            RulebookKind::Custom(rules) if let Some(hosted) = HostedGame::of(rules) => hosted.check_bot(self),
            _ => self.check_game(rulebook.game()),
        }
    }
}

struct Duelling<'a, W> {
    referee: &'a dyn Referee,
    opening: Opening<'a>,
    work: W,
}

impl<W: WithMatch> WithBinding for Duelling<'_, W> {
    type Output = Result<W::Output, Stopped>;

    fn run<G: Binding>(self) -> Self::Output {
        let referee = self.referee.of::<G>().expect("a referee has the type of the game that it names");
        let lineup = self.opening.seating.lineup().expect("a built-in game has two seats");
        self.work.run(Typed::<G>(PhantomData), Match::duel(referee, lineup))
    }
}
