//! Where one bot's fuel goes in one match, by function.

use std::cmp::Reverse;

use bout_core::{Contestant, Digest, Fault, Fuel, HostFailure, MatchRecord, Usage, text};
use bout_league::MatchSlot;
use bout_report::{flame_graph, flame_graph_page, folded_stack};
use bout_runner::MatchPlayer;
use bout_sandbox::{FunctionFuel, Scope, SeatSubject};
use serde::Serialize;

use crate::{
    error::{Error, Result, bail, ensure},
    field::Field,
    host::Host,
    plan::Plan,
    stored::slot_in,
    study::Study,
};

/// Which bot, match and calls are profiled.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProfileOptions {
    /// The bot's name in the league. By default it is the plan's first bot.
    pub bot: Option<String>,
    /// The match's number in the league, from 0. By default it is the first that has the bot in seat 0.
    pub match_index: Option<u64>,
    /// The calls to profile.
    pub scope: ProfileScope,
}

/// The part of a match that a profile covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProfileScope {
    /// Every start and every call.
    #[default]
    Match,
    /// The first start.
    Start,
    /// The call of this step, from 0.
    Step(usize),
    /// The call that was charged the most fuel.
    MostExpensiveStep,
}

/// A bot's fuel by function. It is counted exactly, not sampled. Its JSON is what `bout profile --json` prints.
///
/// A profile explains what the replay charged. After a fault, the rest of the charge is listed under a name of its own.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// The profiled bot's name.
    pub bot: String,
    /// Its foe's name. With more seats, the foes' names with commas between them.
    pub foe: String,
    /// The match's number in the league.
    #[serde(rename = "match")]
    pub match_index: Option<u64>,
    /// The profiled bot's seat.
    pub seat: usize,
    /// The match's `hash`.
    pub hash: Digest,
    /// The match's `meter_hash`.
    pub meter_hash: Digest,
    /// What was profiled, in words: "the match", "the start", "tick 17".
    pub scope: String,
    /// False if the bot made too many function calls to follow, so that the later steps are left out.
    pub complete: bool,
    /// What the profiled calls were charged. The functions' own fuel adds up to this.
    pub fuel: Fuel,
    /// The function with the most fuel of its own is first.
    pub functions: Vec<FunctionFuel>,
    /// What each start was charged.
    pub starts: Vec<Fuel>,
    /// All of the match's calls, whatever the scope.
    pub ticks: Vec<CallFuel>,
    /// The fuel that the bot used in the whole match.
    #[serde(skip)]
    pub usage: Usage,
    #[serde(skip)]
    stacks: Vec<String>,
}

/// One call of a profiled match.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct CallFuel {
    /// The step, from 0.
    pub tick: usize,
    /// The game's own name for that step.
    pub at: String,
    /// What it was charged, which for a fault is its whole allowance.
    pub fuel: Fuel,
    /// Its fault, if it had one.
    pub fault: Option<Fault>,
}

impl Host {
    /// Profiles one bot in one match of the plan's league. A plan with only one bot gets house bots as its foes.
    ///
    /// ```
    /// let profile = bout::Host::new().profile(&bout::Plan::new().bot("trapper"), &Default::default())?;
    /// assert_eq!(profile.functions.iter().map(|function| function.own).sum::<u64>(), profile.fuel);
    /// # Ok::<(), bout::Error>(())
    /// ```
    pub fn profile(&self, plan: &Plan, options: &ProfileOptions) -> Result<Profile> {
        let field = Study::load(self, &self.with_default_foe(plan, options)?)?.field;
        let entry = match (&options.bot, field.given.first()) {
            (Some(name), _) => field.entry_named(name)?,
            (None, Some(&first)) => first,
            (None, None) => bail!("the plan adds no bot of its own; name the one to profile"),
        };
        if let Some(folder) = plan.base.as_ref().filter(|_| !field.given.contains(&entry)) {
            let Contestant { name, sha256, .. } = &field.league.entries()[entry].bot;
            self.observer().note(&format!(
                "This is {name} as {} stores it (sha256 {}), without any later edit. \
                 `bout rerun` gives a new build's fuel in a stored match.",
                folder.display(),
                sha256.short()
            ));
        }
        let (slot, seat) = find_match(&field, entry, options.match_index)?;
        let seating = &field.league.seating(&slot);
        let program = &field.programs[entry];
        let record = self.task("Profiling", |progress| {
            progress.may_continue().map_err(Into::into).and_then(|()| field.play(&slot))
        })?;
        let places = field.rulebook.places(seating.seed, &record);
        let scope = resolve_scope(options.scope, &record, seat)?;

        let subject = SeatSubject { rulebook: &*field.rulebook, seating, record: &record, seat, program, scope };
        let profile =
            self.task_of_unknown_length("Profiling", || Ok(field.sandbox.profile_seat(self.engine(), subject)?))?;
        let ticks = record.calls(seat).map(|(tick, call)| CallFuel {
            tick,
            at: places[tick].clone(),
            fuel: call.fuel,
            fault: call.fault(),
        });
        let mut names: Vec<_> = seating.bots.iter().map(|bot| bot.name.as_str()).collect();
        Ok(Profile {
            bot: names.remove(seat).into(),
            foe: names.join(", "),
            match_index: field.league.timetable().index(&slot),
            seat,
            hash: record.hash,
            meter_hash: record.meter_hash,
            scope: match (scope, profile.cut_at) {
                (Scope::Match, None) => "the match".into(),
                (Scope::Match, Some(step)) => format!("the match before {}", places[step]),
                (Scope::Start, _) => "the start".into(),
                (Scope::Step(step), _) => places[step].clone(),
            },
            complete: profile.cut_at.is_none(),
            fuel: profile.fuel,
            functions: profile.functions,
            starts: record.seats[seat].starts.clone(),
            ticks: ticks.collect(),
            usage: Usage::of_seat(&record.seats[seat], &seating.bots[seat].limits),
            stacks: profile.stacks.iter().map(|stack| folded_stack(&stack.frames, stack.fuel)).collect(),
        })
    }

    fn with_default_foe(&self, plan: &Plan, options: &ProfileOptions) -> Result<Plan> {
        if plan.bots.is_empty() || plan.base.is_some() || options.bot.is_some() {
            return Ok(plan.clone());
        }
        if plan.bots.len() > 1 {
            return Ok(Plan { preferred_seats: Some(plan.bots.len()), ..plan.clone() });
        }
        // The bot decides the game. Limits, salts and parameters may name the foe, which is not there yet.
        let alone =
            self.load(&Plan { own_limits: Vec::new(), salts: Vec::new(), params: Vec::new(), ..plan.clone() })?;
        let mut foes: Vec<_> = self.default_field(&alone.game)?.into_iter().map(|source| source.name).collect();
        if foes.is_empty() {
            foes.push(alone.arguments[0].clone());
        }
        Ok(plan.clone().bots(foes.into_iter().cycle().take(alone.layout().seats - 1)).with_game(alone.game))
    }
}

impl Profile {
    /// One line that says who was profiled, and how much fuel that covers.
    pub fn heading(&self) -> String {
        let against = if self.foe.is_empty() { "" } else { " against " };
        format!("{}{against}{}: {} fuel in {}", self.bot, self.foe, text::grouped(self.fuel), self.scope)
    }

    /// The call stacks in the folded format that other profile viewers read, one per line.
    pub fn folded_stacks(&self) -> String {
        self.stacks.iter().map(|stack| format!("{stack}\n")).collect()
    }

    /// A flame graph as SVG. `None` if no fuel was used.
    pub fn flame_graph(&self) -> Result<Option<Vec<u8>>> {
        let graph = (self.fuel > 0).then(|| flame_graph(&self.heading(), &self.stacks)).transpose();
        Ok(graph.map_err(|error| HostFailure(format!("the flame graph could not be drawn: {error}")))?)
    }

    /// The same graph as an HTML page.
    pub fn flame_graph_page(&self) -> Result<Option<String>> {
        Ok(self.flame_graph()?.map(|svg| flame_graph_page(&self.heading(), &String::from_utf8_lossy(&svg))))
    }
}

fn find_match(field: &Field, entry: usize, index: Option<u64>) -> Result<(MatchSlot, usize)> {
    let timetable = field.league.timetable();
    let own = || timetable.slots().filter(|slot| slot.pairing.contains(&entry));
    let slot = match index {
        Some(index) => slot_in(timetable, index)?,
        None => {
            let first = own().find(|slot| slot.seated().next() == Some(entry)).or_else(|| own().next());
            let seats = field.layout().seats;
            let few =
                if field.bots.len() == 1 { "only one bot".into() } else { format!("too few bots for {seats} seats") };
            first.ok_or_else(|| Error::input(format!("the league has {few}")))?
        }
    };
    let Some(seat) = slot.seated().position(|seated| seated == entry) else {
        let names: Vec<_> = field.league.seating(&slot).bots.iter().map(|bot| bot.name.as_str()).collect();
        bail!("that match is between {}; name one of them, or choose another --match", names.join(" and "));
    };
    Ok((slot, seat))
}

fn resolve_scope(scope: ProfileScope, record: &MatchRecord, seat: usize) -> Result<Scope> {
    ensure!(record.calls(seat).next().is_some(), "the bot is never asked in that match; choose another --match");
    let step = match scope {
        ProfileScope::Match => return Ok(Scope::Match),
        ProfileScope::Start => return Ok(Scope::Start),
        ProfileScope::Step(step) => step,
        ProfileScope::MostExpensiveStep => {
            record.calls(seat).min_by_key(|(_, call)| Reverse(call.fuel)).map_or(0, |(step, _)| step)
        }
    };
    ensure!(step < record.steps(), "the match has no tick {step}; choose one from 0 to {}", record.steps() - 1);
    ensure!(record.asked[step].contains(seat), "the bot is not asked in step {step}; choose one in which it is");
    Ok(Scope::Step(step))
}
