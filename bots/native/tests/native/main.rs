//! The Rust SDK and the house bots' source against the host's own rules, with no sandbox between.

mod any_rules;
mod helpers;
mod printing;
mod scripts;
mod support;
mod wit;
