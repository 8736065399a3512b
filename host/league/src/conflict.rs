//! Whether one league is another with the same or more bots, and if not, what differs.

use bout_core::{Limit, Limits, Params};
use serde_json::Value;

use crate::{Entry, Layout, League, RankBy, Shard};

impl League {
    /// Why results of `stored` can't be results of this league: "its seed is "0", not "1"".
    pub fn conflict_with(&self, stored: &League) -> Option<String> {
        let (was, is) = (&stored.settings, &self.settings);
        differ("its game", &was.game, &is.game)
            .or_else(|| layouts_differ(stored.layout(), self.layout()))
            .or_else(|| differ("its meter", &was.meter, &is.meter))
            .or_else(|| differ("its seed", &was.seed, &is.seed))
            .or_else(|| differ("its --per-pair", &was.per_pair, &is.per_pair))
            .or_else(|| rules_differ("", &was.rules, &is.rules))
            .or_else(|| limits_differ("its", was.limits, is.limits))
            .or_else(|| {
                stored.entries().iter().enumerate().find_map(|(stored_position, was)| {
                    let name = &was.bot.name;
                    let Some(position) = self.position(name) else {
                        let is_removed = self.removed().iter().any(|removed| removed.name == *name);
                        return (!is_removed)
                            .then(|| format!("it has the bot {name:?}, which this league does not have"));
                    };
                    let is = &self.entries()[position];
                    let is_on_other_runtime = stored.runtime(stored_position) != self.runtime(position);
                    let changed = was.bot.sha256 != is.bot.sha256;
                    changed
                        .then(|| format!("its bot {name:?} has different bytes (a new version needs a new name)"))
                        .or_else(|| is_on_other_runtime.then(|| format!("its bot {name:?} is on another runtime")))
                        .or_else(|| params_differ(name, stored.params(stored_position), self.params(position)))
                        .or_else(|| differ(&format!("{name}'s salt"), &was.salt, &is.salt))
                        .or_else(|| differ(&format!("{name}'s arrival"), &was.arrival, &is.arrival))
                        .or_else(|| limits_differ(&format!("{name}'s"), was.bot.limits, is.bot.limits))
                })
            })
            .or_else(|| {
                let removed = stored.removed().iter().find(|removed| !self.removed().contains(removed))?;
                Some(format!("{:?} was removed from it", removed.name))
            })
            .or_else(|| shards_differ(stored.shard(), self.shard()))
            .or_else(|| self.too_late_for(stored))
            .or_else(|| {
                // A removal may put a finalist out, and another bot in.
                let names = [stored.finalist_names()?, self.finalist_names()?];
                differ("its list of finalists", &names[0], &names[1]).filter(|_| stored.removed() == self.removed())
            })
    }

    /// What this league adds that would change the matches that `stored` has.
    fn too_late_for(&self, stored: &League) -> Option<String> {
        const REMEDY: &str = "play a new league with all the bots";
        if stored.entries().is_empty() {
            return None;
        }
        if stored.shard().is_some() {
            let newcomer = self.newcomer_to(stored)?;
            return Some(format!("{newcomer}, and a shard takes no more bots (merge first, then add them)"));
        }
        let mut newcomers = self.newcomers(stored);
        if stored.finalists().is_some() {
            return Some(format!("{}, and its finalists are already chosen ({REMEDY})", lacks(newcomers.next()?)));
        }
        stored.layout().pairings?;
        let newcomer = newcomers.find(|entry| entry.arrival.is_none() || !stored.is_ladder())?;
        Some(format!("{}, and with --pairings one more bot changes the others' pairings ({REMEDY})", lacks(newcomer)))
    }

    fn finalist_names(&self) -> Option<Vec<&str>> {
        let entries = self.sorted_finalists()?.into_iter().filter_map(|entry| self.entries().get(entry));
        Some(entries.map(|entry| entry.bot.name.as_str()).collect())
    }

    /// As [`Self::conflict_with`], but more bots are a difference too.
    pub fn difference_from(&self, other: &League) -> Option<String> {
        self.conflict_with(other).or_else(|| self.newcomer_to(other))
    }

    fn newcomer_to(&self, stored: &League) -> Option<String> {
        if let Some(removed) = self.removed().iter().find(|removed| !stored.removed().contains(removed)) {
            return Some(format!("it does not have the removal of {:?}", removed.name));
        }
        self.newcomers(stored).next().map(lacks)
    }

    fn newcomers(&self, stored: &League) -> impl Iterator<Item = &Entry> {
        self.entries().iter().filter(|entry| stored.position(&entry.bot.name).is_none())
    }
}

fn lacks(entry: &Entry) -> String {
    format!("it does not have the bot {:?}", entry.bot.name)
}

fn differ<T: PartialEq + std::fmt::Debug>(what: &str, was: &T, is: &T) -> Option<String> {
    (was != is).then(|| format!("{what} is {was:?}, not {is:?}"))
}

fn layouts_differ(was: &Layout, is: &Layout) -> Option<String> {
    let aspects = |layout: &Layout| {
        let flag = |name, value: Option<u32>| value.map_or(format!("no {name}"), |value| format!("{name} {value}"));
        [
            format!("{} {}", layout.seats, if layout.seats == 1 { "seat" } else { "seats" }),
            format!("a ranking by {}", if layout.rank_by == RankBy::Wins { "wins" } else { "score" }),
            flag("--pairings", layout.pairings),
            flag("--finals", layout.finals),
        ]
    };
    let game = |layout: &Layout| layout.game_sha256.map_or("the built-in one".into(), |digest| digest.short());
    if was.game_sha256 != is.game_sha256 {
        return Some(format!("it was played with another version of the game ({}, not {})", game(was), game(is)));
    }
    if was.referee_runtime != is.referee_runtime {
        return Some("its game's referee is on another runtime".into());
    }
    let (was, is) = aspects(was).into_iter().zip(aspects(is)).find(|(was, is)| was != is)?;
    Some(format!("it has {was}, where this league has {is}"))
}

fn params_differ(name: &str, was: Option<&Params>, is: Option<&Params>) -> Option<String> {
    let shown = |params: Option<&Params>| params.map_or("no parameters".into(), Params::to_string);
    (was != is).then(|| format!("its bot {name:?} has {}, not {} (new values need a new name)", shown(was), shown(is)))
}

fn shards_differ(was: Option<Shard>, is: Option<Shard>) -> Option<String> {
    let name = |shard: Option<Shard>| shard.map_or("the whole league".into(), |shard| format!("shard {shard}"));
    (was != is).then(|| format!("it is {}, not {}", name(was), name(is)))
}

fn limits_differ(whose: &str, was: Limits, is: Limits) -> Option<String> {
    Limit::ALL.into_iter().find_map(|limit| differ(&format!("{whose} {limit}"), &was.get(limit), &is.get(limit)))
}

fn rules_differ(path: &str, was: &Value, is: &Value) -> Option<String> {
    let inside = was.as_object().filter(|_| is.is_object()).into_iter().flatten();
    let first = inside.into_iter().find_map(|(key, was)| rules_differ(&format!("{path}.{key}"), was, &is[key]));
    first.or_else(|| (was != is).then(|| format!("its rule {} is {was}, not {is}", path.trim_start_matches('.'))))
}
