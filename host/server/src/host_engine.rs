//! The ladder's engine: the `bout` library, with untrusted bots compiled and tried in a limited child process.

use std::{io, process::Command, sync::Arc};

use anyhow::{Result, ensure};
use bout::{BotSource, Host, Plan};
use bout_core::{
    BuiltIn, HostFailure, Lineup, MatchFailure, MatchRecord, Program, ProgramKind, Record, Referee, Rulebook, Seating,
};
use bout_league::Settings;
use bout_sandbox::{Bot, METER, Played, SCRIPT_RUNTIME, Sandbox, Watch};
use rayon::ThreadPool;

use crate::{
    Allowance, ChildTask, Engine, LOG_THREADS, LoadedBot, Logs, Playground, Records, SeasonGame, SeasonSetup, SeatLogs,
    SeatPace,
    child::{Children, game_of},
    confined::compile_confined,
};

pub struct HostEngine {
    host: Host,
    sandbox: Arc<Sandbox>,
    /// The limits for compiling an admitted bot again.
    compiling: Allowance,
    children: Children,
}

impl HostEngine {
    /// `admission` limits the trial of one bot. What `child` prints for [`ChildTask::Compile`] is run as machine code.
    pub fn new(
        host: &Host,
        admission: Allowance,
        child: impl Fn(ChildTask<'_>, bool) -> io::Result<Command> + Send + Sync + 'static,
    ) -> Result<Self> {
        // Logs have their own threads, so that making one never delays the season's matches.
        let host = host.clone().with_jobs(host.jobs().saturating_add(LOG_THREADS));
        // Twice the time, since a bot that was only just admitted must compile on a busy machine too.
        let compiling = Allowance { seconds: 2 * admission.seconds, ..admission };
        let children = Children { host: host.clone(), command: Arc::new(child) };
        Ok(Self { sandbox: host.sandbox()?.clone(), host, compiling, children })
    }

    /// The season that a plan asks for, and its house bots. Whatever the plan does not set is as in the last season.
    pub fn opening(
        &self,
        plan: Plan,
        records: &Records,
        with_house_bots: bool,
    ) -> Result<(SeasonSetup, Vec<(String, Program)>)> {
        let last = records.last_season()?.map(|season| records.setup(&season)).transpose()?;
        let names_bots = plan.bot_count() > 0;
        let plan = match &last {
            Some(last) => plan.with_defaults_from(&last.settings, &last.layout, game_of(&self.host, last)?),
            None => plan,
        };
        let field = self.host.load(&plan)?;
        let (settings, layout) = (field.settings().clone(), *field.layout());
        let game_file = layout.game_sha256.map(|_| self.host.game_file(field.game())).transpose()?.map(Arc::from);
        let is_same_game =
            |last: &SeasonSetup| (&last.settings.game, last.layout.game_sha256) == (&settings.game, layout.game_sha256);
        let house = match last {
            _ if !with_house_bots => Vec::new(),
            Some(last) if !names_bots && is_same_game(&last) => records.house_bots()?,
            _ => field.bots().map(|(name, program)| (name.into(), program.clone())).collect(),
        };
        Ok((SeasonSetup { settings, layout, game_file }, house))
    }

    /// Refuses a plan that no ladder can have. Call it before a ladder's folder is made.
    pub fn check_plan(plan: &Plan) -> Result<()> {
        ensure!(
            !plan.has_seed_or_exceptions(),
            "a ladder draws its own seed, and treats every bot alike; leave out --seed, --salt, --limit and --param"
        );
        Ok(())
    }

    /// The engine for seasons with these settings.
    pub fn for_season(mut self, settings: &Settings) -> Arc<dyn Engine> {
        self.compiling.memory = self.compiling.memory.saturating_add(settings.limits.memory);
        Arc::new(self)
    }

    /// The playground of `bout play`.
    pub fn local_playground(&self, plan: &Plan, bot: Option<&BotSource>) -> Result<Playground> {
        let practice = self.host.practice_for(plan, bot)?;
        let game_file = practice.game.is_custom().then(|| self.host.game_file(&practice.game)).transpose()?;
        Ok(Playground::new(practice, game_file.map(Arc::from), self.children.clone()))
    }
}

fn as_bots<'a>(bots: &[&'a LoadedBot]) -> Vec<&'a Bot> {
    bots.iter().map(|bot| bot.downcast_ref().expect("the ladder plays only what `load` gave it")).collect()
}

impl Engine for HostEngine {
    fn meter(&self) -> &str {
        METER
    }

    fn script_runtime(&self) -> &[u8] {
        SCRIPT_RUNTIME
    }

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>> {
        Ok(self.host.referee(settings)?)
    }

    fn game(&self, setup: &SeasonSetup) -> Result<SeasonGame> {
        let game = game_of(&self.host, setup)?;
        ensure!(
            game.sha256() == setup.layout.game_sha256,
            "ladder.db has another game than its season's; restore a backup"
        );
        // A trial, which is limited in time, then finds its foes in the cache.
        self.host.prepared_house_bots(&game)?;
        let rulebook = self.host.rulebook(&game, &setup.settings, &setup.layout)?;
        Ok(SeasonGame {
            title: game.title().into(),
            readme: game.rules_in_words(&*rulebook),
            rulebook,
            program: game.program(),
        })
    }

    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn jobs(&self) -> usize {
        self.host.jobs().get() - LOG_THREADS
    }

    fn load(&self, program: &Program) -> Result<LoadedBot> {
        let compile = || compile_confined(self.children.command(ChildTask::Compile)?, program.bytes(), self.compiling);
        // SAFETY: the child is this program, and prints what `Sandbox::compile` gives it.
        #[expect(unsafe_code)]
        let bot = unsafe { self.sandbox.load_compiled_by(program, compile) }?;
        Ok(Arc::new(bot))
    }

    fn play(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        with_logs: bool,
    ) -> Result<(Record, Logs), HostFailure> {
        let (record, logs) =
            self.play_logged(&BuiltIn(referee), &lineup.into(), &bots).map_err(MatchFailure::into_host)?;
        Ok((record.to_duel(), logs.try_into().ok().filter(|_| with_logs).unwrap_or_default()))
    }

    fn play_match(
        &self,
        rulebook: &dyn Rulebook,
        seating: &Seating<'_>,
        bots: &[&LoadedBot],
        pace: SeatPace<'_>,
    ) -> Result<MatchRecord, MatchFailure> {
        Ok(self.sandbox.play_match(rulebook, seating, &as_bots(bots), Watch { logs: false }, Some(pace))?.record)
    }

    fn play_logged(
        &self,
        rulebook: &dyn Rulebook,
        seating: &Seating<'_>,
        bots: &[&LoadedBot],
    ) -> Result<(MatchRecord, SeatLogs), MatchFailure> {
        let Played { record, seats: diagnostics, .. } =
            self.sandbox.play_match(rulebook, seating, &as_bots(bots), Watch { logs: true }, None)?;
        Ok((record, diagnostics.into_iter().map(|diagnostics| diagnostics.log).collect()))
    }

    fn admission(&self, kind: ProgramKind, name: &str, settings: &Settings) -> Result<Command> {
        self.admission_of(&Program::new(kind, []), name, &settings.clone().into())
    }

    fn admission_of(&self, program: &Program, name: &str, setup: &SeasonSetup) -> Result<Command> {
        self.children.trying(program, name, setup, None)
    }

    fn playground(&self, setup: &SeasonSetup) -> Result<Playground> {
        let practice = self.host.practice(game_of(&self.host, setup)?, &setup.settings, &setup.layout)?;
        Ok(Playground::new(practice, setup.game_file.clone(), self.children.clone()))
    }

    fn warn(&self, message: &str) {
        self.host.observer().warning(message);
    }
}
