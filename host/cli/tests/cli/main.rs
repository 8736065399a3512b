//! End-to-end tests of the `bout` binary. They are one test binary, since each one more takes long to link.

mod modules;
mod probes;
mod support;

mod assemblyscript;
mod authors;
mod compare;
mod completions;
mod custom;
mod entrants;
mod env;
mod fixtures;
mod go;
mod house_bots;
#[cfg(target_os = "linux")]
mod kills;
mod ladder;
mod languages;
mod league;
mod params;
mod play;
mod profile;
mod released;
mod report;
mod rerun;
mod rust;
mod same_numbers;
mod sandbox;
mod scripts;
mod sealed;
mod settings;
mod shards;
mod strangers_files;
mod sweep;
mod tune;
mod verify;
