//! Bindings for Go: the output of wit-bindgen's generator, as the one package `bout/game`.
//!
//! That output is written for the module go.bytecodealliance.org/pkg, whose `cabi_realloc` uses Go's allocator. The
//! allocator reads the clock, and a component may not call the host at that point. So the SDK's `internal/transfer`
//! takes its place, and a bot needs no download.

mod literal;
mod names;
mod replay;

use anyhow::{Context, Result};
use bout_values::GameWit;
use wit_parser::{SizeAlign, Type};

use super::layout::{hang, paragraph};
use super::{Files, Values, wit_bindgen};
use crate::{CustomGame, Role};

const TYPES_FILE: &str = "/wit_bindings.go";
const EXPORTS_FILE: &str = "wit_exports/wit_exports.go";

pub fn files(wit: &GameWit, _: Role) -> Result<Files> {
    let types = names::for_go(wit);
    let mut sizes = SizeAlign::default();
    sizes.fill(&types.resolve);
    let answer_words = sizes.size(&Type::Id(types.command)).size_wasm32().div_ceil(8);
    let docs = paragraph(types.docs(), "//");

    // Without gofmt, since a bot's bytes would depend on whether it is installed.
    let format = wit_bindgen_go::Format::False;
    let options = wit_bindgen_go::Opts { format, pkg_name: Some("bout".into()), ..Default::default() };
    let output = wit_bindgen::run(&mut *options.build(), &types, wit.bot_world)?;

    let find = |end: &str, before_code: &str| {
        let (path, text) = output.iter().find(|(path, _)| path.ends_with(end))?;
        Some((path.strip_suffix(end)?, text.split_once(before_code)?.1.replace("witTypes.", "")))
    };
    let (package, declarations) = find(TYPES_FILE, "\n)\n").context(wit_bindgen::UNEXPECTED)?;
    let (_, exports) =
        find(EXPORTS_FILE, "var syncExportPinner = runtime.Pinner{}\n").context(wit_bindgen::UNEXPECTED)?;
    let exports = [
        (format!("export_{package}.Start(").as_str(), "start("),
        (&format!("export_{package}.Observe("), "observe("),
        (&format!("{package}."), ""),
        ("unsafe.String(", "transfer.String("),
        ("unsafe.Slice(", "transfer.Slice("),
        ("witRuntime.", "transfer."),
        ("//go:wasmexport cabi_post_", "//go:nosplit\n//go:wasmexport cabi_post_"),
    ]
    .iter()
    .fold(exports, |text, (from, to)| text.replace(from, to));

    let generated = format!("// Code generated from the WIT of {} by bout and wit-bindgen. DO NOT EDIT.\n\n", wit.name);
    let package_docs = format!("{docs}// Package game has the types of {}.\n", wit.name);
    let declarations = declarations + &types.tuple_sizes().into_iter().map(tuple).collect::<String>();
    let prelude = (include_str!("exports.go.part").replace("{{words}}", &answer_words.to_string()))
        .replace("{{math}}", if exports.contains("math.") { "\t\"math\"\n" } else { "" });
    Ok(vec![
        ("game/bot.go".into(), format!("{generated}{}", include_str!("bot.go.part"))),
        ("game/types.go".into(), format!("{generated}{package_docs}package game\n\n{}", laid_out(&declarations))),
        ("game/exports_wasm.go".into(), format!("{generated}{prelude}\n{}", laid_out(&exports))),
        ("game/replay_native.go".into(), format!("{generated}{}", replay::source(wit, &types)?)),
    ])
}

pub fn values(game: &CustomGame) -> Result<Values> {
    Ok(vec![("example", hang(&literal::command(game)?, "\t"))])
}

fn tuple(size: usize) -> String {
    let parameters: Vec<_> = (0..size).map(|index| format!("T{index}")).collect();
    let fields: String = (0..size).map(|index| format!("F{index} T{index}\n")).collect();
    format!("\n\ntype Tuple{size}[{} any] struct {{\n{fields}}}\n", parameters.join(", "))
}

/// Indents by brackets, and keeps single empty lines between top-level declarations only.
fn laid_out(code: &str) -> String {
    let (mut text, mut depth) = (String::new(), 0usize);
    for line in code.lines().map(str::trim) {
        let is_code = !line.starts_with("//");
        if is_code && line.starts_with(['}', ')']) {
            depth = depth.saturating_sub(1);
        }
        let is_label = line.starts_with("case ") || line == "default:";
        if !line.is_empty() {
            text += &format!("{}{line}\n", "\t".repeat(depth.saturating_sub(is_label.into())));
        }
        let ends_declaration = matches!(line, "" | "}" | ")") || line.starts_with("type ") && !line.ends_with('{');
        if depth == 0 && ends_declaration && !text.is_empty() && !text.ends_with("\n\n") {
            text.push('\n');
        }
        depth += usize::from(is_code && line.ends_with(['{', '(']));
    }
    text.trim_end().to_owned() + "\n"
}
