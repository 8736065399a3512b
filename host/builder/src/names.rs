//! Gives functions back their punctuation, for a linker that writes `main.(*bot).Observe` as `main.__bot_.Observe`
//! in the name section but keeps the true names in the data, for the language's own backtraces.

use std::collections::HashMap;

use anyhow::Result;
use wasm_encoder::{NameMap, NameSection, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload};

pub(crate) fn restore_from_data(module: &[u8]) -> Result<Vec<u8>> {
    let mut restored = wasm_encoder::Module::new();
    let mut true_names = HashMap::new();
    // The name section follows the data.
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if let Payload::DataSection(segments) = &payload {
            for segment in segments.clone() {
                for text in segment?.data.split(|&byte| byte == 0).filter_map(|text| str::from_utf8(text).ok()) {
                    true_names.entry(flattened(text)).or_insert(text);
                }
            }
        }
        if let Payload::CustomSection(custom) = &payload
            && let KnownCustom::Name(subsections) = custom.as_known()
        {
            let mut names = NameMap::new();
            for subsection in subsections {
                let Name::Function(functions) = subsection? else { continue };
                for function in functions {
                    let function = function?;
                    names.append(function.index, &shortened(true_names.get(function.name).unwrap_or(&function.name)));
                }
            }
            let mut section = NameSection::new();
            section.functions(&names);
            restored.section(&section);
        } else if let Some((id, range)) = payload.as_section() {
            restored.section(&RawSection { id, data: &module[range] });
        }
    }
    Ok(restored.finish())
}

fn flattened(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '_' }).collect()
}

/// A generic function's type arguments can run to hundreds of characters.
fn shortened(name: &str) -> String {
    match (name.find('['), name.rfind(']')) {
        (Some(open), Some(close)) if open < close => format!("{}[...]{}", &name[..open], &name[close + 1..]),
        _ => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_the_data_where_it_has_them() {
        let module = |[method, generic]: [&str; 2]| {
            wat::parse_str(format!(
                r#"(module (memory 1) (func $"{method}") (func $"{generic}") (func $not_in_data)
                     (data (i32.const 0) "\ff\00main.(*bøt).Observe\00a/b.Pick[[]int].func1\00"))"#
            ))
            .unwrap()
        };
        let restored = restore_from_data(&module(["main.__b_t_.Observe", "a_b.Pick___int_.func1"])).unwrap();
        assert_eq!(restored, module(["main.(*bøt).Observe", "a/b.Pick[...].func1"]));
    }
}
