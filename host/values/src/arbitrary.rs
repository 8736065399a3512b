//! Makes up values of a type, to try a referee with commands that no sensible bot would give.

use serde_json::{Value, json};

use crate::{Dialect, Type, types::range};

/// Once a value has so many parts, its remaining lists are empty.
const MAX_PARTS: usize = 200;

const TEXTS: [&str; 6] = ["", "a", "0", "__proto__", "<b>\"\\\n\0", "한글 😀"];
const FLOATS: [f64; 7] = [0.0, 1.0, -1.0, 0.5, 1e-30, f32::MAX as f64, f32::MIN as f64];

impl Type {
    /// A value in the form of [`Dialect::Json`]. Small numbers and the ends of a range are the most likely.
    ///
    /// `below` gives a number below its argument. If that is always 0, the value is the simplest of its type.
    pub fn arbitrary(&self, below: &mut dyn FnMut(u64) -> u64) -> Value {
        Maker { below, parts: 0 }.make(self)
    }
}

struct Maker<'a> {
    below: &'a mut dyn FnMut(u64) -> u64,
    parts: usize,
}

impl Maker<'_> {
    fn make(&mut self, ty: &Type) -> Value {
        self.parts += 1;
        match ty {
            Type::Bool => self.is_heads().into(),
            &Type::Integer { signed, bits } => {
                let (min, max) = range(signed, bits).into_inner();
                let any = min + i128::from((self.below)(u64::MAX)) % (max - min + 1);
                let [tiny, small] = [4, 20].map(|bound| i128::from((self.below)(bound)));
                let number = *self.one_of(&[tiny, tiny, small, small, min.max(-small), min, max, any]);
                if bits == 64 { number.to_string().into() } else { (number as i64).into() }
            }
            Type::F32 => f64::from(*self.one_of(&FLOATS) as f32).into(),
            Type::F64 => (*self.one_of(&FLOATS) / *self.one_of(&[1.0, 3.0])).into(),
            Type::Char => (*self.one_of(&["a", "0", "\0", "\"", "한", "😀"])).into(),
            Type::String => (*self.one_of(&TEXTS)).into(),
            Type::Record(fields) => fields.iter().map(|(name, ty)| (Dialect::Json.name(name), self.make(ty))).collect(),
            Type::Enum(names) => self.one_of(names).as_str().into(),
            Type::Variant(cases) => {
                let (tag, ty) = self.one_of(cases);
                json!({ "tag": tag, "val": ty.as_ref().map(|ty| self.make(ty)) })
            }
            Type::Option(ty) if self.is_heads() => self.make(ty),
            Type::Option(_) => Value::Null,
            Type::List(ty) => {
                let length = *self.one_of(&[0, 1, 2, 3, 20]);
                (0..length).map_while(|_| (self.parts < MAX_PARTS).then(|| self.make(ty))).collect()
            }
            Type::Tuple(types) => types.iter().map(|ty| self.make(ty)).collect(),
            Type::Flags(names) => names.iter().filter(|_| self.is_heads()).cloned().collect(),
        }
    }

    fn is_heads(&mut self) -> bool {
        (self.below)(2) == 1
    }

    fn one_of<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[(self.below)(choices.len() as u64) as usize]
    }
}
