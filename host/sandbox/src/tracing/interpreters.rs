//! Reads an interpreter's own call stack from its memory. The offsets are those of the runtimes' builds for wasm32.
//!
//! A script may have damaged that memory, so every read is checked, and gives None when it fails.

use bout_core::{Runtime, ScriptLanguage};

pub(crate) type Address = u32;

/// Characters of a name that are read.
const MAX_NAME: u32 = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interpreter {
    QuickJs,
    CPython,
}

/// A function of a script or of a library, where it is defined.
pub(crate) struct Definition {
    pub name: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// QuickJS-NG 0.18.
mod quickjs {
    /// What the runtimes pass to `JS_SetMaxStackSize`.
    pub const MAX_STACK: u32 = 512 * 1024;
    // In `JSRuntime`. The stack's size is followed by its top and its limit.
    pub const ATOMS: u32 = 568;
    pub const STACK_SIZE: u32 = 684;
    pub const CURRENT_FRAME: u32 = 708;
    // In `JSStackFrame`.
    pub const PREVIOUS: u32 = 0;
    pub const FUNCTION: u32 = 8;
    // In `JSObject`.
    pub const CLASS: u32 = 10;
    pub const PROPERTIES: u32 = 16;
    pub const BYTECODE: u32 = 24;
    /// In a function's properties, after `length`: the address of its `name`, and then that value's tag.
    pub const NAME_PROPERTY: u32 = 8;
    pub const STRING_TAG: u32 = -7i32 as u32;
    /// Plain, generator, async and async generator functions.
    pub const CLASSES_WITH_BYTECODE: [u32; 4] = [13, 17, 55, 59];
    // In `JSFunctionBytecode`.
    pub const NAME: u32 = 20;
    pub const FILE: u32 = 56;
    pub const LINE: u32 = 60;
    pub const COLUMN: u32 = 64;
    // In `JSString`.
    pub const CHARACTERS: u32 = 16;
}

/// CPython 3.14, which lists these in `_PyRuntime.debug_offsets`.
mod cpython {
    /// How `_PyRuntime` begins: a cookie, and the end of the version number.
    pub const COOKIE: &[u8] = b"xdebugpy";
    pub const VERSION: [u8; 2] = [14, 3];
    pub const FIRST_INTERPRETER: u32 = 796;
    // In `PyInterpreterState`.
    pub const FIRST_THREAD: u32 = 3704;
    // In `PyThreadState`.
    pub const CURRENT_FRAME: u32 = 52;
    // In `_PyInterpreterFrame`.
    pub const CODE: u32 = 0;
    pub const PREVIOUS: u32 = 4;
    pub const OWNER: u32 = 38;
    /// Frames with this owner or a higher one only mark where C called the interpreter.
    pub const OWNED_BY_INTERPRETER: u32 = 3;
    // In `PyCodeObject`.
    pub const LINE: u32 = 44;
    pub const FILE: u32 = 80;
    pub const QUALIFIED_NAME: u32 = 88;
    // In `PyUnicodeObject`.
    pub const LENGTH: u32 = 8;
    pub const STATE: u32 = 16;
    pub const ASCII_CHARACTERS: u32 = 20;
    pub const OTHER_CHARACTERS: u32 = 28;
}

impl Interpreter {
    /// `runtime` is None for a classic script.
    pub fn of(runtime: Option<&Runtime>) -> Self {
        if runtime.is_some_and(|it| it.language == ScriptLanguage::Python) { Self::CPython } else { Self::QuickJs }
    }

    /// Where the pointer to the running frame is, within the interpreter's state. Every call and return stores it.
    pub fn current_frame_offset(self) -> u32 {
        match self {
            Self::QuickJs => quickjs::CURRENT_FRAME,
            Self::CPython => cpython::CURRENT_FRAME,
        }
    }

    /// Finds the interpreter's state. It is part of the runtime's data, and so at the same address in every instance.
    pub fn find_state(self, memory: &[u8]) -> Option<Address> {
        let mut addresses = (0..u32::try_from(memory.len()).unwrap_or(u32::MAX)).step_by(4);
        match self {
            Self::QuickJs => {
                let is_stack_size = |&at: &Address| {
                    let limit = || word(memory, at, 4)?.checked_sub(quickjs::MAX_STACK);
                    word(memory, at, 0) == Some(quickjs::MAX_STACK) && limit() == word(memory, at, 8)
                };
                addresses.find(is_stack_size)?.checked_sub(quickjs::STACK_SIZE)
            }
            Self::CPython => {
                let is_runtime = |&at: &Address| {
                    let bytes = &memory[at as usize..];
                    bytes.starts_with(cpython::COOKIE) && bytes.get(10..12) == Some(&cpython::VERSION)
                };
                let interpreter = word(memory, addresses.find(is_runtime)?, cpython::FIRST_INTERPRETER)?;
                word(memory, interpreter, cpython::FIRST_THREAD)
            }
        }
    }

    /// Each running frame with its code, innermost first. A built-in function's frame has no code.
    pub fn frames(self, memory: &[u8], state: Address) -> impl Iterator<Item = (Address, Option<Address>)> {
        let previous = if self == Self::QuickJs { quickjs::PREVIOUS } else { cpython::PREVIOUS };
        let pointer = |base, offset| word(memory, base, offset).filter(|&address| address != 0);
        let frames =
            std::iter::successors(pointer(state, self.current_frame_offset()), move |&it| pointer(it, previous));
        frames.map(move |frame| (frame, self.code(memory, frame)))
    }

    fn code(self, memory: &[u8], frame: Address) -> Option<Address> {
        match self {
            Self::QuickJs => {
                let function = word(memory, frame, quickjs::FUNCTION)?;
                let class = word(memory, function, quickjs::CLASS)? & 0xffff;
                word(memory, function, quickjs::BYTECODE).filter(|_| quickjs::CLASSES_WITH_BYTECODE.contains(&class))
            }
            Self::CPython => {
                let is_call = word(memory, frame, cpython::OWNER)? & 0xff < cpython::OWNED_BY_INTERPRETER;
                // The low bits of the reference are a tag.
                word(memory, frame, cpython::CODE).map(|code| code & !3).filter(|_| is_call)
            }
        }
    }

    /// Tells one piece of code from another that later has the same address.
    pub fn identity(self, memory: &[u8], code: Address) -> [Option<u32>; 3] {
        let fields = match self {
            Self::QuickJs => [quickjs::NAME, quickjs::FILE, quickjs::LINE],
            Self::CPython => [cpython::QUALIFIED_NAME, cpython::FILE, cpython::LINE],
        };
        fields.map(|offset| word(memory, code, offset))
    }

    pub fn definition(self, memory: &[u8], state: Address, frame: Address, code: Address) -> Option<Definition> {
        let [name, file, line] = self.identity(memory, code);
        let text = |reference| match self {
            Self::QuickJs => quickjs_atom(memory, state, reference),
            Self::CPython => cpython_string(memory, reference),
        };
        let column = if self == Self::QuickJs { word(memory, code, quickjs::COLUMN)? } else { 0 };
        let name = text(name?).or_else(|| quickjs_name_property(memory, frame).filter(|_| self == Self::QuickJs));
        Some(Definition { name: name.unwrap_or_default(), file: text(file?)?, line: line?, column })
    }
}

fn word(memory: &[u8], base: Address, offset: u32) -> Option<u32> {
    Some(u32::from_le_bytes(*memory.get(base.checked_add(offset)? as usize..)?.first_chunk()?))
}

fn quickjs_atom(memory: &[u8], runtime: Address, atom: u32) -> Option<String> {
    let string = word(memory, word(memory, runtime, quickjs::ATOMS)?, atom.checked_mul(4).filter(|&at| at > 0)?)?;
    quickjs_string(memory, string)
}

/// A method, or a function that is assigned to a variable, gets its name only when it is created.
fn quickjs_name_property(memory: &[u8], frame: Address) -> Option<String> {
    let properties = word(memory, word(memory, frame, quickjs::FUNCTION)?, quickjs::PROPERTIES)?;
    let is_string = word(memory, properties, quickjs::NAME_PROPERTY + 4)? == quickjs::STRING_TAG;
    quickjs_string(memory, word(memory, properties, quickjs::NAME_PROPERTY).filter(|_| is_string)?)
}

fn quickjs_string(memory: &[u8], string: Address) -> Option<String> {
    let header = word(memory, string, 0)?;
    characters(memory, string.checked_add(quickjs::CHARACTERS)?, header & 0x7fff_ffff, 1 + (header >> 31))
}

fn cpython_string(memory: &[u8], string: Address) -> Option<String> {
    let state = word(memory, string, cpython::STATE)?;
    let (width, is_ascii) = (state >> 2 & 7, state >> 6 & 1 == 1);
    let start = string.checked_add(if is_ascii { cpython::ASCII_CHARACTERS } else { cpython::OTHER_CHARACTERS })?;
    characters(memory, start, word(memory, string, cpython::LENGTH)?, width)
}

/// Text whose characters are `width` bytes each.
fn characters(memory: &[u8], start: Address, count: u32, width: u32) -> Option<String> {
    let mask = u32::MAX.checked_shr(8 * 4u32.checked_sub(width)?)?;
    let character = |index| Some(char::from_u32(word(memory, start, index * width)? & mask).unwrap_or('\u{fffd}'));
    (0..count.min(MAX_NAME)).map(character).collect()
}
