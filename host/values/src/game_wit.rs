//! A custom game's `game.wit`, checked, with the worlds that bout adds for its bots and its referee.

use wit_parser::{InterfaceId, PackageId, Resolve, Span, WorldId};

use crate::{Interface, Type, types::convert};

const HOST: &str = include_str!("../../../wit/host.wit");
const WORLDS: &str = include_str!("worlds.wit");
const FILE: &str = "game.wit";

const MAX_BYTES: usize = 256 << 10;
const MAX_TYPES: usize = 500;
/// The parser is recursive.
const MAX_NESTING: usize = 32;

/// The referee's interface, as a component exports it.
pub const REFEREE_INTERFACE: &str = "bout:custom/referee@1.0.0";

#[derive(Clone, Debug)]
pub struct GameWit {
    pub text: String,
    /// The interface's name, which is the game's: "nim".
    pub name: String,
    /// As a component exports it: "club:nim/nim@1.0.0".
    pub qualified_name: String,
    pub types: Interface,
    /// None if the WIT has no record named `rules`.
    pub rules: Option<Type>,
    /// The game's package, the host's, and the one that has the two worlds.
    pub resolve: Resolve,
    pub interface: InterfaceId,
    pub bot_world: WorldId,
    pub referee_world: WorldId,
    /// The same packages as a WIT folder, by path. Dependencies come first.
    pub files: Vec<(&'static str, String)>,
}

impl GameWit {
    /// An error begins with the file's name and the line, or quotes them.
    pub fn parse(text: &str) -> Result<Self, String> {
        check_size(text).map_err(|problem| format!("{FILE}: {problem}; make it simpler"))?;
        let mut files = sources(text);
        let mut resolve = Resolve::new();
        let mut package = None;
        for (path, source) in &files {
            let pushed = resolve.push_source(path.rsplit('/').next().unwrap_or(path), source);
            package =
                Some(pushed.map_err(|error| format!("{FILE} is not valid WIT: {}", resolve.render_error(&error)))?);
        }
        let interface = find_interface(&resolve, package.expect("the game's own file is the last"))?;
        let (types, rules) = read_types(&resolve, interface)?;

        let qualified_name = resolve.id_of(interface).expect("an interface of a package has a name");
        let has_rules = |text| if rules.is_some() { text } else { "" };
        let worlds = (WORLDS.replace("RULES_TYPE ", has_rules("rules, ")))
            .replace("RULES_PARAMETER ", has_rules("rules: rules, "))
            .replace("GAME", &escaped(&qualified_name));
        let added = resolve.push_source("worlds.wit", &worlds);
        let added = added.map_err(|error| format!("{FILE}: bout can't add its worlds to it ({error:#})"))?;
        files.push(("worlds.wit", worlds));
        let [bot_world, referee_world] =
            ["bot-world", "referee-world"].map(|name| resolve.packages[added].worlds[name]);
        let name = resolve.interfaces[interface].name.clone().unwrap_or_default();
        let text = text.into();
        Ok(Self { text, name, qualified_name, types, rules, resolve, interface, bot_world, referee_world, files })
    }

    /// A type of the referee's interface, by its name in `worlds.wit`.
    pub fn referee_type(&self, name: &str) -> Result<Type, String> {
        let package = self.resolve.worlds[self.referee_world].package.expect("a world has a package");
        let referee = &self.resolve.interfaces[self.resolve.packages[package].interfaces["referee"]];
        let converted = convert(&self.resolve, wit_parser::Type::Id(referee.types[name]));
        converted.map_err(|problem| format!("with the types of {FILE} in it, the referee's `{name}` {problem}"))
    }
}

fn check_size(text: &str) -> Result<(), String> {
    if text.len() > MAX_BYTES {
        return Err(format!("it has over {MAX_BYTES} bytes"));
    }
    let mut depth = 0usize;
    for byte in text.lines().flat_map(|line| line.split("//").next().unwrap_or_default().bytes()) {
        depth = match byte {
            b'<' | b'{' => depth + 1,
            b'>' | b'}' => depth.saturating_sub(1),
            _ => depth,
        };
        if depth > MAX_NESTING {
            return Err(format!("it has over {MAX_NESTING} levels of brackets"));
        }
    }
    Ok(())
}

/// A game may be in the host's own package, as a built-in game's WIT is.
fn sources(text: &str) -> Vec<(&'static str, String)> {
    let (declaration, host) = HOST.split_once(';').unwrap_or_default();
    match text.lines().any(|line| line.starts_with(declaration)) {
        true => vec![("deps/game/game.wit", format!("{text}\n{host}"))],
        false => vec![("deps/host/host.wit", HOST.into()), ("deps/game/game.wit", text.into())],
    }
}

/// Any part of the name may be a keyword.
fn escaped(qualified_name: &str) -> String {
    format!("%{}", qualified_name.replace(':', ":%").replace('/', "/%"))
}

fn at(resolve: &Resolve, span: Span, problem: impl std::fmt::Display) -> String {
    match resolve.render_location(span).split(':').nth(1) {
        Some(line) => format!("{FILE}, line {line}: {problem}"),
        None => format!("{FILE}: {problem}"),
    }
}

fn find_interface(resolve: &Resolve, package: PackageId) -> Result<InterfaceId, String> {
    let interfaces = resolve.packages[package].interfaces.values().copied();
    let mut own = interfaces.filter(|&id| resolve.id_of(id).as_deref() != Some("bout:games/host@1.0.0"));
    let first = own.next().ok_or_else(|| format!("{FILE}: it has no interface; add one that has the game's name"))?;
    match own.next() {
        Some(second) => {
            Err(at(resolve, resolve.interfaces[second].span, "a game has one interface; move these into it"))
        }
        None => Ok(first),
    }
}

fn read_types(resolve: &Resolve, interface: InterfaceId) -> Result<(Interface, Option<Type>), String> {
    let interface = &resolve.interfaces[interface];
    if interface.types.len() > MAX_TYPES {
        return Err(at(resolve, interface.span, format!("it has over {MAX_TYPES} types; make it simpler")));
    }
    let mut named = std::collections::BTreeMap::new();
    for (name, &id) in &interface.types {
        let wrong = |problem: &str| at(resolve, resolve.types[id].span, format!("the type `{name}` {problem}"));
        let ty = convert(resolve, wit_parser::Type::Id(id)).map_err(|problem| wrong(&problem))?;
        match (name.as_str(), &ty) {
            _ if resolve.type_interface_dep(id).is_some() => {
                return Err(wrong("is another interface's; define it here"));
            }
            ("command", Type::Option(_)) => {
                return Err(wrong("is an option, but none means that a seat gave no command; use a variant"));
            }
            ("rules", Type::Record(_)) => {}
            ("rules", _) => return Err(wrong("must be a record")),
            _ => {}
        }
        named.insert(name.as_str(), ty);
    }
    let mut take = |name: &str| {
        named.remove(name).ok_or_else(|| at(resolve, interface.span, format!("the interface needs a type `{name}`")))
    };
    let types = Interface { setup: take("setup")?, observation: take("observation")?, command: take("command")? };

    let expected = [
        ("start", &types.setup, None, "start: func(setup: setup);"),
        ("observe", &types.observation, Some(&types.command), "observe: func(observation: observation) -> command;"),
    ];
    for (name, parameter, result, line) in expected {
        let missing = || at(resolve, interface.span, format!("the interface needs `{line}`"));
        let function = interface.functions.get(name).ok_or_else(missing)?;
        let is = |wit, expected: &Type| convert(resolve, wit).as_ref() == Ok(expected);
        let has_parameter = matches!(&function.params[..], [only] if is(only.ty, parameter));
        let has_result =
            function.result.zip(result).map_or(function.result.is_none() && result.is_none(), |(a, b)| is(a, b));
        if !has_parameter || !has_result || function.kind != wit_parser::FunctionKind::Freestanding {
            return Err(at(resolve, function.span, format!("this must be `{line}`")));
        }
    }
    if let Some(other) = interface.functions.values().find(|it| it.name != "start" && it.name != "observe") {
        return Err(at(resolve, other.span, format!("bout calls only `start` and `observe`; remove `{}`", other.name)));
    }
    Ok((types, named.remove("rules")))
}
