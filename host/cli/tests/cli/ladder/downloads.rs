//! A download comes from a stranger: unpacking it is bounded, and stays inside its folder.

use std::{
    fs,
    io::{self, Read},
};

use flate2::{Compression, write::GzEncoder};
use tar::{Builder, EntryType, Header};

use super::server::Server;
use crate::support::{Ran, Scratch};

/// An archive of files of zeros, whose names are taken as they are.
fn archive(files: &[(&str, EntryType, u64)]) -> Vec<u8> {
    let mut archive = Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for &(name, kind, size) in files {
        let mut header = Header::new_ustar();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_link_name("..").unwrap();
        header.set_cksum();
        archive.append(&header, io::repeat(0).take(size)).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

#[test]
fn a_strange_archive_is_refused_and_leaves_nothing() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("tmp")).unwrap();
    let (file, absolute) = (EntryType::Regular, scratch.path("league.db").display().to_string());
    for (files, cause) in [
        (vec![("../league.db", file, 1)], "leads outside"),
        (vec![("season-1/bots/../../../league.db", file, 1)], "leads outside"),
        (vec![(&absolute, file, 1)], "leads outside"),
        (vec![("up", EntryType::Symlink, 0), ("up/league.db", file, 1)], "not a regular file"),
        (vec![("league.db", EntryType::Link, 0)], "not a regular file"),
        (vec![("league.db", file, 1), ("league.db", file, 2)], "twice"),
        (vec![("a/season.json", file, 1), ("b/league.db", file, 1)], "more than one season"),
        (vec![("league.db", file, 80 << 20)], "unpacks to over"),
        (vec![("league.db", file, 1)], "no season.json"),
    ] {
        scratch.write("download", archive(&files));
        Ran::of(scratch.command(&["verify", "download"]).env("TMPDIR", scratch.path("tmp"))).exits(2).says(cause);
        assert_eq!(Ran::of(scratch.program("find").args([".", "-type", "f"])).stdout, "./download\n", "{cause}");
    }
}

#[test]
fn a_download_is_read_however_it_was_saved_and_never_when_cut_off() {
    let scratch = Scratch::new();
    drop(Server::start(&scratch, "--bot rusher --bot sniper --per-pair 2"));
    let commitment = scratch.json("season close --data data --out whole.tar.gz")["commitment"].to_string();
    let whole = fs::read(scratch.path("whole.tar.gz")).unwrap();
    for length in [whole.len() / 2, whole.len() - 1] {
        scratch.write("cut", &whole[..length]);
        scratch.run("verify cut").exits(2).says("download it again");
    }
    scratch.run("show whole.tar.gz").exits(2).says("unpack it");
    Ran::of(scratch.program("gunzip").arg("whole.tar.gz")).exits(0);
    scratch.run(&format!("verify whole.tar --commitment {}", commitment.trim_matches('"').to_uppercase())).exits(0);

    let closing = "data/seasons/season-1/season.json";
    scratch.write(closing, scratch.read(closing).replace("\"format\": 1", "\"format\": 2"));
    scratch.run("verify data/seasons/season-1").exits(2).says("use a newer bout");
}

#[test]
fn only_the_archive_that_bout_writes_is_verified() {
    let scratch = Scratch::new();
    drop(Server::start(&scratch, "--bot rusher --bot sniper --per-pair 2"));
    scratch.run("season close --data data --out true.tar.gz").exits(0);
    Ran::of(scratch.program("gunzip").arg("true.tar.gz")).exits(0);
    let tar = fs::read(scratch.path("true.tar")).unwrap();
    let with_more = |name: &str, pax_path: Option<&str>| {
        let mut archive = Builder::new(tar[..tar.len() - 1024].to_vec());
        archive.append_pax_extensions(pax_path.map(|path| ("path", path.as_bytes()))).unwrap();
        let mut header = Header::new_ustar();
        header.set_size(5);
        archive.append_data(&mut header, name, &b"other"[..]).unwrap();
        archive.into_inner().unwrap()
    };
    for (forged, status, cause) in [
        (with_more("season-1/notes.txt", Some("season-1/league.db")), 2, "extended headers"),
        (with_more("season-1/report.html", None), 1, "not part of a season"),
        (with_more("season-1/league.db-wal", None), 1, "not part of a season"),
        (with_more("season-1/LEAGUE.DB", None), 1, "not part of a season"),
        ([&tar[..], &tar[..]].concat(), 1, "more data after its end"),
    ] {
        scratch.write("forged", forged);
        scratch.run("verify forged").exits(status).says(cause);
    }
    Ran::of(scratch.program("sh").args(["-c", "tar xf true.tar && tar cf forged season-1/*.* season-1/bots/*"]))
        .exits(0);
    scratch.run("verify forged").exits(1).says("another program has packed");
    scratch.run("verify season-1").exits(0);
}
