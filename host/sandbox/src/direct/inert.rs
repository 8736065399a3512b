//! Modules without code, whose whole effect the host can have without making an instance of them.
//!
//! Half of a typical bot's modules are of these kinds, and an instance takes as long as dozens of calls.

use wasmparser::{ConstExpr, ElementItems, ElementKind, Operator, Parser, Payload};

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
