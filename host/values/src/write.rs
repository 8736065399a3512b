//! Writing a function's arguments for a script's runtime, in a part of Python's `marshal` format.
//!
//! CPython reads that in half the fuel that JSON takes, and it is simple enough for QuickJS to read with a page of C.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Dialect, Type};

/// Added to a type's byte, it gives the object the next number, by which `r` refers to it.
const NUMBERED: u8 = 0x80;

/// The arguments as a list. For Python, each record and variant is a dict, and two more lists say where these are.
pub fn arguments(arguments: &[(&Type, &Value)], dialect: Dialect) -> Vec<u8> {
    let mut writer = Writer { dialect, out: Vec::new(), numbered: 0, names: BTreeMap::new(), objects: Vec::new() };
    if dialect != Dialect::Python {
        writer.list(arguments.iter().copied());
        return writer.out;
    }
    writer.sized(b'(', 3);
    writer.list(arguments.iter().copied());
    let objects = std::mem::take(&mut writer.objects);
    writer.sized(b'(', objects.len());
    objects.iter().for_each(|&(container, _)| writer.sized(b'r', container));
    writer.sized(b'(', objects.len());
    objects.iter().for_each(|&(_, (kind, key))| writer.sized(kind, key));
    writer.out
}

/// A position in a list as `i`, or the number of a name as `r`.
type Key = (u8, usize);

struct Writer {
    dialect: Dialect,
    out: Vec<u8>,
    numbered: usize,
    /// The number of each name that was written.
    names: BTreeMap<String, usize>,
    /// The number of the container of each dict, and its key there. A dict comes after those that it contains.
    objects: Vec<(usize, Key)>,
}

impl Writer {
    /// `value` must be of the type `ty`.
    fn value(&mut self, ty: &Type, value: &Value, place: (usize, Key)) {
        let items = || value.as_array().map_or(&[][..], Vec::as_slice).iter();
        let text = value.as_str().unwrap_or_default();
        match ty {
            _ if value.is_null() => self.out.push(b'N'),
            Type::Bool => self.out.push(if value == true { b'T' } else { b'F' }),
            Type::Integer { bits: 64, .. } => self.long(text.parse().unwrap_or_default()),
            Type::Integer { .. } => match value.as_i64().unwrap_or_default() {
                small if i32::try_from(small).is_ok() => self.sized(b'i', small as usize),
                large if self.dialect == Dialect::Python => self.long(large.into()),
                large => self.float(large as f64),
            },
            Type::F32 | Type::F64 => self.float(value.as_f64().unwrap_or_default()),
            Type::Char | Type::String => self.text(b'u', text),
            Type::Enum(_) => drop(self.name(text)),
            Type::Flags(_) => self.list(items().map(|item| (&Type::String, item))),
            Type::Option(ty) => self.value(ty, value, place),
            Type::List(ty) => self.list(items().map(|item| (&**ty, item))),
            Type::Tuple(types) => self.list(types.iter().zip(items())),
            Type::Record(fields) => {
                let dialect = self.dialect;
                let named = fields.iter().flat_map(|(name, ty)| {
                    let field = &value[Dialect::Json.name(name)];
                    [dialect.name(name)].into_iter().chain(dialect.alias(name)).map(move |name| (name, ty, field))
                });
                self.dict(named, place);
            }
            Type::Variant(cases) => {
                let case = cases.iter().find(|(name, _)| value["tag"] == **name).and_then(|(_, ty)| ty.as_ref());
                let name = &Type::Enum(Vec::new());
                let fields = [("tag".into(), name, &value["tag"]), ("val".into(), case.unwrap_or(name), &value["val"])];
                self.dict(fields.into_iter(), place);
            }
        }
    }

    fn list<'a>(&mut self, items: impl ExactSizeIterator<Item = (&'a Type, &'a Value)>) {
        let (kind, number) = self.number(b'[');
        self.sized(kind, items.len());
        for (position, (ty, item)) in items.enumerate() {
            self.value(ty, item, (number, (b'i', position)));
        }
    }

    fn dict<'a>(&mut self, fields: impl Iterator<Item = (String, &'a Type, &'a Value)>, place: (usize, Key)) {
        let (kind, number) = self.number(b'{');
        self.out.push(kind);
        for (name, ty, field) in fields {
            let key = self.name(&name);
            self.value(ty, field, (number, (b'r', key)));
        }
        self.out.push(b'0');
        self.objects.push(place);
    }

    /// Python interns it, so that a script finds an attribute quickly. Gives its number.
    fn name(&mut self, name: &str) -> usize {
        if let Some(&number) = self.names.get(name).filter(|_| self.dialect == Dialect::Python) {
            self.sized(b'r', number);
            return number;
        }
        let (kind, number) = self.number(b't');
        self.text(kind, name);
        self.names.insert(name.into(), number);
        number
    }

    fn number(&mut self, kind: u8) -> (u8, usize) {
        self.numbered += 1;
        (if self.dialect == Dialect::Python { kind | NUMBERED } else { kind }, self.numbered - 1)
    }

    /// Digits of 15 bits, the lowest first. Their count has the number's sign.
    fn long(&mut self, number: i128) {
        let magnitude = number.unsigned_abs();
        let digits = (u128::BITS - magnitude.leading_zeros()).div_ceil(15);
        self.sized(b'l', (digits as i32 * number.signum() as i32) as usize);
        self.out.extend((0..digits).flat_map(|digit| ((magnitude >> (15 * digit)) as u16 & 0x7fff).to_le_bytes()));
    }

    fn float(&mut self, number: f64) {
        self.out.push(b'g');
        self.out.extend(number.to_le_bytes());
    }

    fn text(&mut self, kind: u8, text: &str) {
        self.sized(kind, text.len());
        self.out.extend(text.as_bytes());
    }

    /// A type's byte, and the low 32 bits of a number.
    fn sized(&mut self, kind: u8, number: usize) {
        self.out.push(kind);
        self.out.extend((number as u32).to_le_bytes());
    }
}
