//! Modules without code, whose whole effect the host can have without making an instance of them.
//!
//! Half of a typical bot's modules are of these kinds, and an instance takes as long as dozens of calls.

use wasmparser::{ConstExpr, ElementItems, ElementKind, Operator, Parser, Payload};

#[derive(Debug, PartialEq)]
pub(super) enum Inert {
    /// It defines one mutable `i32` with this value, as the stack counter's module does.
    Variable(i32),
    /// It puts these imported functions at the start of its first imported table. That is how `wit-component` joins a
    /// module to the host functions that need its memory.
    Fill(Vec<u32>),
}

impl Inert {
    /// `module` is valid.
    pub fn read(module: &[u8]) -> Option<Self> {
        let (mut effects, mut imports, mut exports) = (Vec::new(), false, false);
        for payload in Parser::new(0).parse_all(module) {
            match payload.ok()? {
                Payload::Version { .. } | Payload::TypeSection(_) | Payload::CustomSection(_) | Payload::End(_) => {}
                Payload::ImportSection(_) => imports = true,
                Payload::ExportSection(_) => exports = true,
                Payload::GlobalSection(globals) if !imports && globals.count() == 1 => {
                    let global = globals.into_iter().next()?.ok().filter(|global| global.ty.mutable)?;
                    effects.push(Self::Variable(constant(&global.init_expr)?));
                }
                Payload::ElementSection(segments) if !exports && segments.count() == 1 => {
                    let segment = segments.into_iter().next()?.ok()?;
                    let (
                        ElementKind::Active { table_index: None | Some(0), offset_expr },
                        ElementItems::Functions(items),
                    ) = (segment.kind, segment.items)
                    else {
                        return None;
                    };
                    constant(&offset_expr).filter(|&offset| offset == 0)?;
                    effects.push(Self::Fill(items.into_iter().collect::<Result<_, _>>().ok()?));
                }
                _ => return None,
            }
        }
        effects.pop().filter(|_| effects.is_empty())
    }
}

fn constant(expression: &ConstExpr<'_>) -> Option<i32> {
    let mut operators = expression.get_operators_reader();
    match (operators.read().ok()?, operators.read().ok()?) {
        (Operator::I32Const { value }, Operator::End) => Some(value),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fields: &str) -> Option<Inert> {
        Inert::read(&wat::parse_str(format!("(module {fields})")).unwrap())
    }

    #[test]
    fn a_module_is_inert_only_if_that_is_its_whole_effect() {
        let variable = r#"(global (export "g") (mut i32) (i32.const 7))"#;
        assert_eq!(read(variable), Some(Inert::Variable(7)));
        let imports = r#"(import "" "a" (func)) (import "" "b" (func)) (import "" "t" (table 2 funcref))"#;
        let fill = format!("{imports} (elem (i32.const 0) 1 0)");
        assert_eq!(read(&fill), Some(Inert::Fill(vec![1, 0])));
        for other in [
            "(global i32 (i32.const 7))".into(),
            "(global (mut i32) (i32.add (i32.const 3) (i32.const 4)))".into(),
            format!("{variable} (memory 1)"),
            format!("{imports} {variable}"),
            format!("{imports} (elem (i32.const 1) 0)"),
            format!("{fill} (elem (i32.const 0) 0)"),
            format!("{fill} (func)"),
            format!(r#"{fill} (export "a" (func 0))"#),
        ] {
            assert_eq!(read(&other), None, "{other}");
        }
    }
}
