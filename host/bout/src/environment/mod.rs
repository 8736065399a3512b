//! Lets another program take seats in many matches at once, by lines of JSON. `docs/env.md` specifies the protocol.

mod messages;
mod running;

use std::collections::{BTreeMap, BTreeSet};

use bout_core::text;
use bout_sandbox::Table;
use bout_values::Choice;
use rayon::prelude::*;
use serde_json::{Value, json};

use self::{
    messages::{Act, Request, Save, Seat, Start},
    running::{Form, Job, Slot},
};
use crate::{
    error::{Context, Error, Result, bail, ensure},
    field::Field,
    files,
    host::Host,
    plan::Plan,
    stepping::{MatchOptions, Player},
};

/// The version of the protocol. Later releases may add keys to it.
pub const ENV_PROTOCOL: u32 = 1;

/// Bots and referees that may wait at once. Each takes a few of the memory mappings that a system allows a process.
const MAX_INSTANCES: usize = 8192;
/// The name of a seat outside that was given none.
const OUTSIDE: &str = "outside";

/// What an [`Environment`] tells a seat that is asked.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EnvironmentOptions {
    /// Add its legal commands, if the game lists them.
    pub legal: bool,
    /// Give observations as bytes and legal commands as a bit mask, where their types allow that.
    pub packed: bool,
}

/// Matches whose outside seats are played through lines of JSON. [`Host::environment`] makes one.
pub struct Environment {
    field: Field,
    form: Form,
    /// The values of the command's type, if there are few.
    actions: Option<Vec<Value>>,
    /// By the client's number for the match.
    slots: Vec<Slot>,
}

impl Host {
    /// Loads the plan's bots, which may be none, as foes for the matches that a client starts.
    pub fn environment(&self, plan: &Plan, options: &EnvironmentOptions) -> Result<Environment> {
        let field = self.load(&Plan { has_no_default_bots: true, ..plan.clone() })?;
        let types = field.game.types().clone();
        let actions = types.command.values();
        let legal = options.legal && field.lists_legal()?;
        let form = Form {
            packs: options.packed && types.observation.has_fixed_size(),
            mask_bits: actions.as_ref().filter(|_| legal && options.packed).map(Vec::len),
            legal,
            types,
        };
        Ok(Environment { field, form, actions, slots: Vec::new() })
    }
}

impl Environment {
    /// The first line, which describes the game.
    pub fn greeting(&self) -> Value {
        let Self { field, form, .. } = self;
        let bots: Vec<_> = field.given.iter().map(|&entry| &field.league.entries()[entry].bot.name).collect();
        json!({
            "protocol": ENV_PROTOCOL,
            "game": field.game.name(),
            "seats": field.layout().seats,
            "rank_by": field.layout().rank_by,
            "rules": field.settings().rules,
            "bots": bots,
            "max_matches": self.max_matches(),
            "legal": form.legal,
            "packed": form.packs,
            "types": form.types.describe(),
            "actions": self.actions,
        })
    }

    /// The line that answers one request, without its line break.
    ///
    /// After an error of the kind [`ErrorKind::Input`](crate::ErrorKind::Input) no match has changed, and more requests may follow.
    pub fn answer(&mut self, line: &[u8]) -> Result<String> {
        let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line);
        let request: Request =
            serde_json::from_slice(line).map_err(Error::input).context("the request is not valid")?;
        let mut jobs = BTreeMap::new();
        for start in &request.start {
            let job = self.checked_start(start).context(format_args!("match {}", start.id))?;
            ensure!(jobs.insert(start.id, job).is_none(), "match {} is started twice; start it once", start.id);
        }
        let stopped: BTreeSet<usize> = request.stop.into_iter().collect();
        for act in request.act {
            let id = act.id;
            ensure!(!stopped.contains(&id), "match {id} is in both stop and act; keep one");
            self.add_act(act, jobs.entry(id).or_insert(Job::Act(Vec::new()))).context(format_args!("match {id}"))?;
        }
        request.save.iter().try_for_each(|save| self.save(save).context(format_args!("match {}", save.id)))?;

        let needed = jobs.last_key_value().map_or(0, |(id, _)| id + 1);
        self.slots.resize_with(needed.max(self.slots.len()), Slot::default);
        for id in stopped.range(..self.slots.len()) {
            self.slots[*id] = Slot::Empty;
        }
        let Self { field, form, slots, .. } = self;
        let work = slots.iter_mut().enumerate().filter_map(|(id, slot)| Some((id, slot, jobs.remove(&id)?)));
        let work: Vec<_> = work.collect();
        let run = |(id, slot, job): (usize, &mut Slot, Job)| slot.run(id, job, field, form);
        let statuses = field.sandbox.threads().install(|| work.into_par_iter().map(run).collect::<Result<Vec<_>>>())?;
        Ok(format!("{{\"matches\":[{}]}}", statuses.join(",")))
    }

    fn max_matches(&self) -> usize {
        MAX_INSTANCES / (self.field.layout().seats + if self.field.game.is_custom() { 2 } else { 0 })
    }

    fn checked_start(&self, start: &Start) -> Result<Job> {
        let max = self.max_matches();
        ensure!(
            start.id < max,
            "at most {} can be open; number them from 0 to {}",
            text::counted(max as u64, "match", "matches"),
            max - 1
        );
        let players = start.players.iter().map(|seat| match seat {
            Some(Seat::Bot(name)) if self.field.league.position(name).is_none() => {
                bail!("no bot is named {name:?}; start `bout env` with --bot for it, or write null for a seat of yours")
            }
            Some(Seat::Bot(name)) => Ok(Player::Bot(name)),
            Some(Seat::Outside { outside }) => Ok(Player::Outside(outside)),
            None => Ok(Player::Outside(OUTSIDE)),
        });
        let options =
            MatchOptions { round: start.round, match_seed: start.match_seed, legal: self.form.legal, logs: false };
        let table = self.field.table(&players.collect::<Result<Vec<_>>>()?, &options)?;
        Ok(Job::Start(Box::new(Table { packs: self.form.packs, ..table })))
    }

    fn add_act(&self, Act { id, seat, command, action }: Act, job: &mut Job) -> Result<()> {
        let Job::Act(commands) = job else { bail!("it is in both start and act; act in the next request") };
        let game = match self.slots.get(id) {
            Some(Slot::Running { game, .. }) => game,
            Some(Slot::Over(_)) => bail!("it is over; start it again"),
            _ => bail!("it has not been started"),
        };
        let mut to_act = game.to_act();
        to_act.retain(|asked| commands.iter().all(|(answered, _)| answered != asked));
        let seat = match (seat, &to_act[..]) {
            (Some(seat), _) if to_act.contains(&seat) => seat,
            (None, &[only]) => only,
            (_, []) => bail!("each seat that is asked has a command already; give only one for each"),
            (Some(seat), _) => bail!("seat {seat} is not asked; it is waiting for the seats {to_act:?}"),
            (None, _) => bail!("it is waiting for the seats {to_act:?}; say which one acts with `seat`"),
        };
        let command = match (command, action, &self.actions) {
            (Some(command), None, _) => Choice::Value(command),
            (None, Some(action), Some(actions)) if action < actions.len() => Choice::Number(action as u16),
            (None, Some(action), Some(actions)) => {
                bail!("there is no action {action}; the last is {}", actions.len() - 1)
            }
            (None, Some(_), None) => bail!("this game's commands are too many to number; give `command`"),
            _ => bail!("an act needs either `command` or `action`"),
        };
        game.check(&command)?;
        commands.push((seat, command));
        Ok(())
    }

    fn save(&self, Save { id, out }: &Save) -> Result<()> {
        let Some(Slot::Over(played)) = self.slots.get(*id) else { bail!("it is not over, so it has no replay yet") };
        files::write(out, format!("{}\n", played.replay.json()).as_bytes())
    }
}
