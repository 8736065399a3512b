//! Parameters: values that can be changed without editing the bot.

use std::cell::RefCell;
use std::fmt::Debug;

#[cfg(target_arch = "wasm32")]
use crate::abi::imports as provider;
#[cfg(not(target_arch = "wasm32"))]
use crate::testing as provider;

/// The parameter `key`, converted to the type of `default`. If it is not set, `default`.
///
/// ```
/// let caution = bout_sdk::param("caution", 0.7);
/// let depth: u8 = bout_sdk::param("depth", 3);
/// let is_bold = bout_sdk::param("style", "shy") == "bold";
/// ```
///
/// # Panics
/// If the parameter's text is not a value of that type.
#[track_caller]
pub fn param<T: Param>(key: &str, default: T) -> T {
    let Some(text) = provider::param(key) else { return default };
    match T::from_text(&text) {
        Some(value) => value,
        None => panic!(
            "the parameter {key:?} is {text:?}, which is not like its default, {default:?}; set it to {}",
            T::expected()
        ),
    }
}

/// A type that [`param`] can return: `bool`, an integer, a float, `&str` or `String`.
pub trait Param: Debug + Sized {
    /// `None` if the text is not a value of this type.
    fn from_text(text: &str) -> Option<Self>;

    /// What `from_text` accepts, for a message that says "set it to ...".
    fn expected() -> String;
}

impl Param for bool {
    fn from_text(text: &str) -> Option<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    fn expected() -> String {
        "true or false".into()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Param for $integer {
            fn from_text(text: &str) -> Option<Self> {
                text.trim().parse().ok()
            }

            fn expected() -> String {
                format!("an integer from {} to {}", Self::MIN, Self::MAX)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Param for $float {
            fn from_text(text: &str) -> Option<Self> {
                text.trim().parse().ok().filter(|number: &Self| number.is_finite())
            }

            fn expected() -> String {
                "a finite number".into()
            }
        }
    )*};
}

floats!(f32 f64);

impl Param for String {
    fn from_text(text: &str) -> Option<Self> {
        Some(text.into())
    }

    fn expected() -> String {
        "any text".into()
    }
}

impl Param for &str {
    fn from_text(text: &str) -> Option<Self> {
        thread_local! {
            /// A `&str` has no owner to free it, so each distinct text is stored once, and for good.
            static KEPT: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
        }
        KEPT.with_borrow_mut(|kept| {
            if !kept.contains(&text) {
                kept.push(text.to_owned().leak());
            }
            kept.iter().copied().find(|&known| known == text)
        })
    }

    fn expected() -> String {
        String::expected()
    }
}
