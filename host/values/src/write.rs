//! Writing a function's arguments for a script's runtime, in a part of Python's `marshal` format.
//!
//! Both runtimes read that in about half the fuel that JSON takes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde_json::Value;

use crate::{Dialect, Type};

/// Added to a type's byte, it gives the object the next number, by which `r` refers to it.
const NUMBERED: u8 = 0x80;

/// The items of a Python record that come before its fields: their names, its container, and its position there.
const RECORD_HEAD: usize = 3;

/// Stands for the name of a case, and for the value of a case that has none.
static NAME: Type = Type::Enum(Vec::new());

/// The arguments as a list. For Python, that list is the first item of a tuple, and each record follows it.
pub fn arguments(arguments: &[(&Type, &Value)], dialect: Dialect) -> Vec<u8> {
    let mut writer =
        Writer { dialect, out: Vec::new(), numbered: 0, shapes: BTreeMap::new(), records: VecDeque::new() };
    if dialect != Dialect::Python {
        writer.list(arguments.iter().copied());
        return writer.out;
    }
    writer.sized(b'(', 0);
    writer.list(arguments.iter().copied());
    let mut count = 1u32;
    while let Some((fields, place)) = writer.records.pop_front() {
        writer.python_record(fields, place);
        count += 1;
    }
    writer.out[1..5].copy_from_slice(&count.to_le_bytes());
    writer.out
}

/// The field names of each record and variant within these types, as [`arguments`] writes them. Only Python needs them.
pub fn shapes(types: &[&Type], dialect: Dialect) -> Vec<String> {
    let mut shapes = BTreeSet::new();
    let mut waiting = if dialect == Dialect::Python { types.to_vec() } else { Vec::new() };
    while let Some(ty) = waiting.pop() {
        match ty {
            Type::Record(fields) => {
                shapes
                    .insert(fields.iter().flat_map(|(name, _)| dialect.spellings(name)).collect::<Vec<_>>().join(" "));
                waiting.extend(fields.iter().map(|(_, ty)| ty));
            }
            Type::Variant(cases) => {
                shapes.insert("tag val".into());
                waiting.extend(cases.iter().flat_map(|(_, ty)| ty));
            }
            Type::Option(ty) | Type::List(ty) => waiting.push(ty),
            Type::Tuple(types) => waiting.extend(types),
            _ => {}
        }
    }
    shapes.into_iter().collect()
}

type Fields<'a> = Vec<(String, &'a Type, &'a Value)>;

/// The number of a list, and a position in it.
type Place = (usize, usize);

struct Writer<'a> {
    dialect: Dialect,
    out: Vec<u8>,
    numbered: usize,
    /// The number of each string of field names that was written.
    shapes: BTreeMap<String, usize>,
    /// Python's records and variants that are still to be written. `None` holds their places.
    records: VecDeque<(Fields<'a>, Place)>,
}

impl<'a> Writer<'a> {
    /// `value` must be of the type `ty`.
    fn value(&mut self, ty: &'a Type, value: &'a Value, place: Place) {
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
            // Interned, so that comparing it with a literal is quick.
            Type::Enum(_) => self.text(b't', text),
            Type::Flags(_) => self.list(items().map(|item| (&NAME, item))),
            Type::Option(ty) => self.value(ty, value, place),
            Type::List(ty) => self.list(items().map(|item| (&**ty, item))),
            Type::Tuple(types) => self.list(types.iter().zip(items())),
            Type::Record(fields) => {
                let dialect = self.dialect;
                let named = fields.iter().flat_map(|(name, ty)| {
                    let field = &value[Dialect::Json.name(name)];
                    dialect.spellings(name).map(move |name| (name, ty, field))
                });
                self.record(named.collect(), place);
            }
            Type::Variant(cases) => {
                let case = cases.iter().find(|(name, _)| value["tag"] == **name).and_then(|(_, ty)| ty.as_ref());
                let fields =
                    [("tag".into(), &NAME, &value["tag"]), ("val".into(), case.unwrap_or(&NAME), &value["val"])];
                self.record(fields.into(), place);
            }
        }
    }

    fn list(&mut self, items: impl ExactSizeIterator<Item = (&'a Type, &'a Value)>) {
        let (kind, number) = self.number(b'[');
        self.sized(kind, items.len());
        for (position, (ty, item)) in items.enumerate() {
            self.value(ty, item, (number, position));
        }
    }

    fn record(&mut self, fields: Fields<'a>, place: Place) {
        if self.dialect == Dialect::Python {
            self.out.push(b'N');
            self.records.push_back((fields, place));
            return;
        }
        self.out.push(b'{');
        for (name, ty, field) in fields {
            self.text(b't', &name);
            self.value(ty, field, place);
        }
        self.out.push(b'0');
    }

    /// A list, and not a dict, because making and hashing each key would double the fuel.
    fn python_record(&mut self, fields: Fields<'a>, (container, position): Place) {
        let (kind, number) = self.number(b'[');
        self.sized(kind, RECORD_HEAD + fields.len());
        let shape = fields.iter().map(|(name, ..)| name.as_str()).collect::<Vec<_>>().join(" ");
        if let Some(&earlier) = self.shapes.get(&shape) {
            self.sized(b'r', earlier);
        } else {
            let (kind, number) = self.number(b'a');
            self.text(kind, &shape);
            self.shapes.insert(shape, number);
        }
        self.sized(b'r', container);
        self.sized(b'i', position);
        for (position, (_, ty, field)) in (RECORD_HEAD..).zip(fields) {
            self.value(ty, field, (number, position));
        }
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
