//! The download of a custom game's season has the game, and is tied to its schedule.

use bout_core::{Digest, Limits, Program, ProgramKind};
use bout_league::{Layout, League, Settings};
use bout_runner::Verdict;
use bout_season::{Claims, Link, Receipt, SeasonFile, SeasonTerms, Unpacked, download, extend_chain, league_entry};
use bout_store::{Store, Writer};
use ed25519_dalek::SigningKey;

/// Where the audit finds fault with a season that announced 20 pairings, and closed with these.
fn findings(pairings: u32) -> anyhow::Result<Vec<String>> {
    let programs = [Program::new(ProgramKind::Component, *b"bot"), Program::of_game(*b"game", None)];
    let ([sha256, game], key) = (programs.each_ref().map(Program::digest), SigningKey::from_bytes(&[1; 32]));
    let (seed, meter, limits) = ("secret".into(), "any".into(), Limits::default());
    let settings = Settings { game: "game".into(), rules: ().into(), seed, per_pair: 4, limits, meter };
    let [announced, played] = [20, pairings].map(|pairings| {
        let layout = Layout { game_sha256: Some(game), seats: 4, pairings: Some(pairings), ..Layout::default() };
        SeasonTerms::new(1, Digest(key.verifying_key().to_bytes()), &settings, layout)
    });
    let link = |terms: &SeasonTerms| Link {
        number: 1,
        name: "a@1",
        sha256,
        chain: extend_chain(terms.commitment(), "a@1", sha256),
    };

    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().join("season-1");
    let league =
        League::new(settings.clone(), vec![league_entry(&settings, 1, "a@1", sha256)]).with_layout(played.layout);
    let hash = Writer::open(&folder, &league, &programs, &[])?.finish_checked()?.tally.hash();
    let file = SeasonFile::new(&played, &settings.seed, Some(link(&played)), &[], hash, &key);
    assert_eq!(file.closing.format, 2);
    download::write(&folder, &file)?;

    let unpacked = Unpacked::new(&download::beside(&folder))?;
    assert_eq!(unpacked.irregularity(), None);
    assert_eq!(Store::open(unpacked.folder())?.game()?.unwrap().program()?.digest(), game);
    let receipts = vec![Receipt::new(&announced, link(&announced), &key)];
    let mut verdict = Verdict { hash: Some(hash), ..Verdict::default() };
    Claims { commitment: Some(announced.commitment()), receipts }.audit(
        unpacked.folder(),
        &file.closing,
        &mut verdict,
    )?;
    Ok(verdict.differences.into_iter().map(|finding| finding.at).collect())
}

#[test]
fn a_schedule_other_than_the_announced_one_fails_the_commitment_and_every_receipt() {
    assert_eq!(findings(20).unwrap(), [""; 0]);
    assert_eq!(findings(19).unwrap(), ["commitment", "receipt"]);
}
