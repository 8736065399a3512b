//! Types generated from the WIT files.

pub mod arena {
    wasmtime::component::bindgen!({ path: "../../wit", world: "arena-bot" });
    pub use self::{bout::games::host::Limits, exports::bout::games::arena::*};
}

pub mod baseball {
    wasmtime::component::bindgen!({ path: "../../wit", world: "baseball-bot" });
    pub use self::exports::bout::games::baseball::*;
}

pub mod script {
    wasmtime::component::bindgen!({ path: ["../../wit", "../../runtime/js/script.wit"], world: "bout:script/runtime" });
    pub use self::{bout::script::loader::Fault, exports::bout::script::inspector::SyntaxError};
}
