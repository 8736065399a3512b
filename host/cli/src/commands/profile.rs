//! `bout profile`.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use bout_core::{Digest, Fault, Fuel, ProgramKind, Record, Seat, short_amount, text};
use bout_league::Slot;
use bout_report::{figures::percent, flame_graph, folded_stack};
use bout_runner::Engine;
use bout_sandbox::{FunctionFuel, Scope, Subject};
use clap::Args;
use serde::Serialize;

use super::r#match::check_is_no_bot;
use crate::{
    exit::Answer,
    field::Field,
    house,
    setup::{GlobalArgs, LeagueArgs, MatchArgs},
    stored, terminal,
};

/// Listed under the functions. A script has more, since its functions say less.
const DEAREST_TICKS: usize = 3;

#[derive(Args)]
#[command(
    about = "Show where a bot's fuel goes, by function",
    after_help = "\
Examples:
  bout profile mybot --against trapper --out mybot.svg
  bout profile mybot --tick dearest
  bout profile mybot --league spring --match 417 --tick 88 --folded tick88.txt"
)]
pub struct Profile {
    /// A house bot, a .wasm component, a .js script or a bot's folder; with --league, its name there
    #[arg(value_name = "BOT")]
    bot: String,

    /// Its foe, in seat 1 [default: a house bot]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,

    /// Profile a match of this league instead: a league's folder, or a league file
    #[arg(long, value_name = "DIR|FILE", conflicts_with = "against")]
    league: Option<PathBuf>,

    /// Which match, counted from 0 as `tune` and `show` count [default: the first that has BOT in seat 0]
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,

    /// Only one call: that of a tick (in baseball, the calls count from 0), the `dearest`, or the `start`
    #[arg(long, visible_alias = "step", value_name = "N|dearest|start", value_parser = parse_tick)]
    tick: Option<Tick>,

    /// Rows in each table; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Write a flame graph here
    #[arg(long, visible_alias = "svg", value_name = "FILE.svg")]
    out: Option<PathBuf>,

    /// Write folded stacks here, for other viewers
    #[arg(long, value_name = "FILE")]
    folded: Option<PathBuf>,

    #[command(flatten)]
    settings: MatchArgs,
}

#[derive(Clone, Copy)]
enum Tick {
    Number(usize),
    Dearest,
    Start,
}

fn parse_tick(typed: &str) -> Result<Tick, &'static str> {
    match text::key(typed).as_str() {
        "dearest" => Ok(Tick::Dearest),
        "start" => Ok(Tick::Start),
        number => number.parse().map(Tick::Number).map_err(|_| "write a number from 0, `dearest` or `start`"),
    }
}

/// What `--json` prints.
#[derive(Serialize)]
struct Findings {
    bot: String,
    foe: String,
    #[serde(rename = "match")]
    index: Option<u64>,
    seat: Seat,
    hash: Digest,
    meter_hash: Digest,
    /// What was profiled: "the match", "the start", "tick 17".
    scope: String,
    /// Whether all of that was.
    complete: bool,
    fuel: Fuel,
    functions: Vec<FunctionFuel>,
    starts: Vec<Fuel>,
    /// All the match's calls, whatever the scope.
    ticks: Vec<TickFuel>,
}

#[derive(Serialize)]
struct TickFuel {
    tick: usize,
    at: String,
    fuel: Fuel,
    fault: Option<Fault>,
}

impl Profile {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let (field, slot, seat) = self.find_match(global)?;
        let (lineup, program) = (field.league.lineup(slot), &field.programs[slot.seated()[seat.index()]]);
        let record = field.play(slot)?;
        let places = field.referee.places(lineup.seed, &record.steps);
        let scope = self.scope(&record, seat)?;

        let calls = record.calls(seat).zip(&places).enumerate();
        let ticks =
            calls.map(|(tick, (call, at))| TickFuel { tick, at: at.clone(), fuel: call.fuel, fault: call.fault() });
        let subject = Subject { referee: &*field.referee, lineup, record: &record, seat, program, scope };
        let profile = field.sandbox.profile(&global.engine_options(), subject)?;
        let findings = Findings {
            bot: lineup.bots[seat.index()].name.clone(),
            foe: lineup.bots[seat.other().index()].name.clone(),
            index: field.league.schedule().index(slot),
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
            starts: record.starts[seat.index()].clone(),
            ticks: ticks.collect(),
        };

        let is_script = program.kind == ProgramKind::Script;
        let top = if self.top == 0 { usize::MAX } else { self.top };
        let mut parts = vec![findings.heading(), findings.function_table(top)];
        parts.extend((scope == Scope::Match).then(|| findings.tick_table(if is_script { top } else { DEAREST_TICKS })));
        if global.json { terminal::print_json(&findings) } else { terminal::print(&parts.join("\n\n")) }?;

        let stacks: Vec<_> = profile.stacks.iter().map(|stack| folded_stack(&stack.frames, stack.fuel)).collect();
        self.write_files(&findings, &stacks)?;
        if !findings.complete {
            terminal::warn("the bot makes too many calls to follow them all; --tick reaches any later one");
        }
        if is_script {
            terminal::note(
                "\nThe functions are the JavaScript interpreter's. The script's own run in JS_CallInternal.",
            );
        }
        Ok(Answer::Done)
    }

    fn find_match(&self, global: &GlobalArgs) -> Result<(Field, Slot, Seat)> {
        let (field, entry) = match &self.league {
            Some(league) => self.field_of_league(league, global)?,
            None => self.field_of_two(global)?,
        };
        let schedule = field.league.schedule();
        let slot = match self.index {
            Some(index) => schedule.slot(index).with_context(|| {
                let matches = text::counted(schedule.matches(), "match", "matches");
                format!("there is no match {index}; the league has {matches}, counted from 0")
            })?,
            None => {
                let own = || schedule.slots().filter(|slot| slot.pairing.contains(&entry));
                own().find(|slot| slot.seated()[0] == entry).or(own().next()).context("the league has only one bot")?
            }
        };
        let Some(seat) = slot.seated().iter().position(|&seated| seated == entry) else {
            let [first, second] = field.league.lineup(slot).bots.map(|bot| &bot.name);
            bail!("that match is between {first} and {second}; name one of them, or choose another --match");
        };
        Ok((field, slot, Seat::BOTH[seat]))
    }

    fn field_of_two(&self, global: &GlobalArgs) -> Result<(Field, usize)> {
        let mut bots: Vec<String> = [&self.bot].into_iter().chain(&self.against).cloned().collect();
        self.out.iter().chain(&self.folded).try_for_each(|file| check_is_no_bot(file, &bots))?;
        if self.against.is_none() {
            // The game is read off the bot. Limits and salts may name the foe, who is not there yet.
            let alone = MatchArgs { limit: Vec::new(), salt: Vec::new(), ..self.settings.clone() };
            bots.push(house::default_field(alone.plan(global, &bots)?.field()?.referee.game())[0].into());
        }
        let (field, order) = self.settings.plan(global, &bots)?.field_and_order()?;
        Ok((field, order[0]))
    }

    fn field_of_league(&self, league: &Path, global: &GlobalArgs) -> Result<(Field, usize)> {
        let args = LeagueArgs { file: Some(league.into()), settings: self.settings.clone(), ..LeagueArgs::default() };
        let field = args.rematch(global)?.field;
        let names = field.league.entries().iter().map(|entry| &entry.bot.name);
        let entry = field.league.position(&self.bot).with_context(|| text::unknown("bot", &self.bot, names))?;
        Ok((field, entry))
    }

    fn scope(&self, record: &Record, seat: Seat) -> Result<Scope> {
        let step = match self.tick {
            None => return Ok(Scope::Match),
            Some(Tick::Start) => return Ok(Scope::Start),
            Some(Tick::Number(step)) => step,
            Some(Tick::Dearest) => {
                record.calls(seat).enumerate().min_by_key(|(_, call)| Reverse(call.fuel)).map_or(0, |(step, _)| step)
            }
        };
        if step >= record.steps.len() {
            bail!("the match has no tick {step}; choose one from 0 to {}", record.steps.len() - 1);
        }
        Ok(Scope::Step(step))
    }

    fn write_files(&self, findings: &Findings, stacks: &[String]) -> Result<()> {
        if let Some(file) = &self.folded {
            stored::write(file, stacks.iter().map(|stack| format!("{stack}\n")).collect::<String>().as_bytes())?;
        }
        match &self.out {
            Some(_) if findings.fuel == 0 => terminal::warn("no fuel was burned there, so no flame graph is drawn"),
            Some(file) => {
                stored::write(file, &flame_graph(&findings.heading(), stacks)?)?;
                terminal::note(&format!("\nThe flame graph is in {}; open it in a browser.", file.display()));
            }
            None => terminal::note("\n--out FILE.svg draws a flame graph."),
        }
        Ok(())
    }
}

impl Findings {
    fn heading(&self) -> String {
        format!("{} against {}: {} fuel in {}", self.bot, self.foe, text::grouped(self.fuel), self.scope)
    }

    fn function_table(&self, top: usize) -> String {
        let share = |fuel: Fuel| percent(fuel as f64 / self.fuel as f64);
        let rows = self.functions.iter().take(top).map(|&FunctionFuel { ref name, own, with_callees, calls }| {
            let fuel = [own, with_callees].into_iter().flat_map(|fuel| [short_amount(fuel), share(fuel)]);
            fuel.chain([text::grouped(calls), name.clone()]).collect()
        });
        let mut table = terminal::table(&[">own", ">share", ">with callees", ">share", ">calls", "function"], rows);
        if let Some(rest) = self.functions.get(top..).filter(|rest| !rest.is_empty()) {
            let share = share(rest.iter().map(|function| function.own).sum());
            table += &format!("\nand {} more, with {share}; --top 0 lists all", text::grouped(rest.len() as u64));
        }
        table
    }

    fn tick_table(&self, top: usize) -> String {
        let mut ticks: Vec<_> = self.ticks.iter().collect();
        ticks.sort_by_key(|tick| Reverse(tick.fuel));
        let rows = ticks.iter().take(top).map(|tick| {
            let fault = tick.fault.map_or("", Fault::name).into();
            vec![short_amount(tick.fuel), tick.tick.to_string(), tick.at.clone(), fault]
        });
        let (calls, start) = (text::counted(ticks.len() as u64, "call", "calls"), short_amount(self.starts[0]));
        format!(
            "Starting took {start}. The dearest of its {calls}:\n{}",
            terminal::table(&[">fuel", ">--tick", "at", ""], rows)
        )
    }
}
