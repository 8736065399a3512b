//! Choosing a league's budget: one measuring run, the league at other budgets, and a recommendation. See [`Host::tune`].

mod advice;
mod budgets;
mod fairness;
mod merit;
mod page;
mod speed;
mod tables;

use std::time::Duration;

use bout_core::{Fuel, Limit, Limits};
pub use bout_league::tuning::{Budget, BudgetBot as PointBot, BudgetPoint as Point};
use bout_league::{
    Layout, League,
    tuning::{BankRule, BotAppetite, Scale},
};
use bout_runner::MatchPlayer;
use serde::Serialize;
use serde_json::{Value, json};

pub use self::tables::{Section, TextTable};
use self::{advice::Advice, budgets::BudgetSearch, fairness::Fairness, speed::MachineSpeed};
use crate::{
    error::{Error, Result, ensure},
    field::Field,
    host::Host,
    plan::Plan,
    study::Study,
};

/// What to find out, beyond the recommendation.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TuneOptions {
    /// The amounts of fuel per call to try. By default, amounts that suit the league are chosen.
    pub budgets: Vec<Fuel>,
    /// Also measure how much fuel runs in this time on this machine. That takes half a second.
    pub like: Option<Duration>,
    /// Compare all languages, and not only those in the league.
    pub all_languages: bool,
    /// The names and languages of `.wasm` bots, so that their limits can be adjusted for their language too.
    pub languages: Vec<(String, String)>,
}

/// What each bot needs, what other budgets would do to the league, and which budget to choose.
pub struct Tuning {
    league: League,
    bank: BankRule,
    /// By entry.
    bots: Vec<BotNeeds>,
    /// The lowest budget first.
    points: Vec<Point>,
    advice: Advice,
    fairness: Option<Fairness>,
    speed: Option<MachineSpeed>,
}

/// The fuel and memory that one bot used in the measuring run. Calls and starts that faulted are left out.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct BotNeeds {
    /// The bot's name.
    pub name: String,
    /// Its language, if that is known.
    pub language: Option<String>,
    /// Its median call.
    pub p50: Fuel,
    /// The 99th percentile of its calls.
    pub p99: Fuel,
    /// Its most expensive call.
    pub max: Fuel,
    /// Where that call is.
    pub max_at: Option<CallPosition>,
    /// Its most expensive start.
    pub start: Fuel,
    /// The most memory that it had, in bytes.
    pub peak_memory: u64,
    /// The least fuel per call at which it never runs out, with its bank. Unknown if it faulted or read its limits.
    pub needs: Option<Fuel>,
    /// The same with no bank.
    pub needs_with_no_bank: Option<Fuel>,
    /// Its faults.
    pub faults: u64,
    /// Whether it read its limits or its remaining fuel, and so may adapt to its budget.
    pub read_limits: bool,
    /// The limits that it was measured under.
    pub limits: Limits,
}

/// One call in a league, as [`ProfileOptions`](crate::ProfileOptions) takes it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct CallPosition {
    /// The match's number, from 0.
    #[serde(rename = "match")]
    pub match_index: u64,
    /// The step, from 0.
    pub tick: usize,
    /// The game's own name for that step.
    pub at: String,
}

impl Host {
    /// Measures the plan's league, plays it at other budgets, and recommends one. Nothing is stored.
    ///
    /// Finals are left out, since another budget could give other finalists.
    ///
    /// ```
    /// let plan = bout::Plan::new().bots(["rusher", "trapper"]).per_pair(20);
    /// let tuning = bout::Host::new().tune(&plan, &Default::default())?;
    /// assert!(tuning.recommended().fuel < bout::Limits::default().fuel);
    /// # Ok::<(), bout::Error>(())
    /// ```
    pub fn tune(&self, plan: &Plan, options: &TuneOptions) -> Result<Tuning> {
        for &fuel in &options.budgets {
            Limits::default().set(Limit::Fuel, fuel).map_err(|problem| Error::input(problem).about("--budgets"))?;
        }
        let Study { mut field, own_limits, sets_bank } = Study::load(self, plan)?;
        let layout = Layout { finals: None, ..*field.league.layout() };
        field.league = field.league.with_layout(layout);
        let (count, seats) = (field.bots.len(), layout.seats);
        ensure!(
            count >= seats,
            "{}; add others with --bot, or try {} alone with `bout check`",
            if count == 1 {
                "one bot has nobody to play".into()
            } else {
                format!("{count} bots can't fill {seats} seats")
            },
            if count == 1 { "it" } else { "each" }
        );
        let languages = fairness::languages(&field, plan, &options.languages)?;

        // A budget is a grant and a bank. A small grant with the default bank would limit nothing.
        let usual = field.game.limits();
        let bank = match sets_bank {
            true => BankRule::Fixed(field.league.settings.limits.bank),
            false => BankRule::Times(usual.bank / usual.fuel.max(1)),
        };
        let mut search = BudgetSearch::measure(&field, Scale { league: field.league.clone(), own_limits, bank })?;
        let measured = search.measurement.appetites.iter_mut().zip(languages).enumerate();
        let bots = measured.map(|(entry, (measured, language))| BotNeeds::new(&field, entry, measured, language));
        let bots = bots.collect::<Result<Vec<_>>>()?;

        let advice = Advice::new(&mut search, &bots)?;
        let fairness = Fairness::new(&search, &bots, options.all_languages, advice.recommended)?;
        let speed = options.like.map(|time| MachineSpeed::measure(self, time)).transpose()?;
        let points = search.finish(advice.recommended, &options.budgets)?;
        Ok(Tuning { league: field.league, bank, bots, points, advice, fairness, speed })
    }
}

impl Tuning {
    /// The budget to use. The league was played at it before it was recommended.
    pub fn recommended(&self) -> Budget {
        self.advice.recommended
    }

    /// Why that budget is recommended, in sentences.
    pub fn reasons(&self) -> &[String] {
        &self.advice.reasons
    }

    /// The recommended budget, as lines for the top of a league file.
    pub fn toml(&self) -> String {
        let Budget { fuel, bank, start_fuel } = self.advice.recommended;
        [toml_line("fuel", fuel), toml_line("bank", bank), toml_line("start_fuel", start_fuel)].join("\n")
    }

    /// What each bot used, sorted by name.
    pub fn bots(&self) -> &[BotNeeds] {
        &self.bots
    }

    /// The league's results at each budget that was tried, the lowest first.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// What `bout tune --json` prints. Everything except `this_machine` is the same on every machine.
    pub fn json(&self) -> Value {
        let seconds: Vec<f64> = self.points.iter().map(|point| point.time.as_secs_f64()).collect();
        json!({
            "game": self.league.settings.game,
            "matches": self.league.timetable().matches(),
            "limits": self.league.settings.limits,
            "recommended": self.advice.recommended,
            "reasons": self.advice.reasons,
            "toml": self.toml(),
            "bots": self.bots,
            "sweep": self.points,
            "fairness": self.fairness,
            "this_machine": { "sweep_seconds": seconds, "like": self.speed },
        })
    }

    /// The budget that the league has now.
    fn current(&self) -> Budget {
        self.league.settings.limits.into()
    }
}

impl BotNeeds {
    fn new(field: &Field, entry: usize, measured: &mut BotAppetite, language: Option<String>) -> Result<Self> {
        let bot = &field.league.entries()[entry].bot;
        // The run kept no steps, so this one match is played again to get the game's own name for the step.
        let max_at = measured.dearest.map(|peak| -> Result<CallPosition> {
            let record = field.play(&peak.slot)?;
            let at = field.rulebook.places(field.league.match_seed(&peak.slot), &record).swap_remove(peak.step);
            let match_index = field.league.timetable().index(&peak.slot).unwrap_or(0);
            Ok(CallPosition { match_index, tick: peak.step, at })
        });
        Ok(Self {
            name: bot.name.clone(),
            language,
            p50: measured.calls.percentile(50),
            p99: measured.calls.percentile(99),
            max: measured.calls.percentile(100),
            max_at: max_at.transpose()?,
            start: measured.most_to_start,
            peak_memory: measured.peak_memory,
            needs: measured.needs(),
            needs_with_no_bank: measured.needs_with_no_bank(),
            faults: measured.faults,
            read_limits: measured.read_limits,
            limits: bot.limits,
        })
    }
}

/// `key = amount` for a league file, as short as it can be and stay exact.
fn toml_line(key: &str, amount: Fuel) -> String {
    let short = bout_core::short_amount(amount);
    let is_short = bout_core::parse_amount(&short) == Ok(amount) && amount >= 1000;
    if is_short { format!("{key} = \"{short}\"") } else { format!("{key} = {amount}") }
}
