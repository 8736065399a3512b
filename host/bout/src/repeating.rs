//! Says which match a game failed in, and gives the command that plays it again.

use bout_core::{Equipment, Limit, Seating, text};
use serde_json::Value;

use crate::game::Game;

/// `arguments` has how a command line names each seat's bot.
pub(crate) fn origin<'a>(
    game: &Game,
    rules: &Value,
    seating: &Seating<'_>,
    arguments: impl Iterator<Item = &'a str>,
    number: Option<u64>,
) -> String {
    let names: Vec<_> = seating.bots.iter().map(|bot| bot.name.as_str()).collect();
    let mut words = vec!["--game".into(), game.label().into(), "--match-seed".into(), seating.seed.to_string()];
    for (key, value) in game.changed_rules(rules) {
        words.extend(["--set".into(), format!("{key}={value}")]);
    }
    for limit in Limit::ALL {
        let first = seating.bots[0].limits.get(limit);
        if first != game.limits().get(limit) {
            words.extend([format!("--{}", limit.name().replace('_', "-")), first.to_string()]);
        }
        for bot in seating.bots.iter().filter(|bot| bot.limits.get(limit) != first) {
            words.push(format!("--limit={}.{limit}={}", bot.name, bot.limits.get(limit)));
        }
    }
    for (seat, name) in names.iter().enumerate() {
        let params = Equipment::params_of_seat(&seating.meter, seat);
        words.extend(params.iter().map(|(key, value)| format!("--param={name}.{key}={value}")));
    }
    words.extend(names.iter().any(|name| name.starts_with('-')).then(|| "--".into()));
    words.extend(
        names.iter().zip(arguments).map(|(&name, bot)| if name == bot { name.into() } else { format!("{name}={bot}") }),
    );
    let words: Vec<_> = words.iter().map(|word| text::shell_word(word)).collect();
    let which = number.map_or("the match".into(), |number| format!("match {number},"));
    format!(
        "It was {which} of {}. No bot loses by it. To repeat it:\n  bout match {}",
        names.join(", "),
        words.join(" ")
    )
}
