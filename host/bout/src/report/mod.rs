//! Writing a league's report, or a replay's viewer, as one HTML file.

mod contents;
mod last_verdict;

use std::path::{Path, PathBuf};

use bout_core::MatchReplay;
use bout_league::LeagueSummary;
use bout_report::{ShownMatch, Verification};
use bout_runner::Verdict;
use bout_store::Store;

use self::contents::{Contents, drawing_rulebook};
use crate::{
    error::{Context, Result, ensure},
    field::Field,
    files,
    host::Host,
    replay_file::ReplayFile,
    stored::StoredLeague,
    verification::{Findings, VerifyOptions},
};

const REPORT_FILE: &str = "report.html";

/// What a page shows, and where it is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// The file to write. By default it is `report.html` or `match-N.html` in a league's folder, or beside a replay.
    pub out: Option<PathBuf>,
    /// Show only the league's match of this number, from 0.
    pub match_index: Option<u64>,
    /// How many replays a league's report contains. By default it has 4 of each pairing, and at most 500.
    pub sample: Option<usize>,
    /// Verify the league first, and show the result.
    pub verify: bool,
    /// For a lone replay of a custom game: that game, as [`Host::game`] takes it. Without it the page has no pictures.
    pub game: Option<String>,
}

/// A page that [`Host::report`] wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// Where it is.
    pub path: PathBuf,
    /// What verifying the league found, if that was asked for.
    pub verdict: Option<Verdict>,
}

impl Host {
    /// Writes a page that works offline, for a league's folder or a replay's file.
    pub fn report(&self, path: impl AsRef<Path>, options: &ReportOptions) -> Result<Report> {
        let path = path.as_ref();
        let mut verdict = None;
        let (page, default_out) = match (path.is_dir(), options.match_index) {
            (false, _) => (self.replay_page(path, options)?, path.with_extension("html")),
            (true, Some(index)) => {
                ensure!(
                    !options.verify && options.sample.is_none(),
                    "--sample and --verify are for a whole league; leave out --match"
                );
                (self.match_page(path, index)?, path.join(format!("match-{index}.html")))
            }
            (true, None) if options.verify => {
                let findings = self.check(path, &VerifyOptions::default())?;
                let page = self.verified_page(path, &findings, options)?;
                verdict = Some(findings.verdict);
                (page, path.join(REPORT_FILE))
            }
            (true, None) => (self.league_page(path, options)?, path.join(REPORT_FILE)),
        };
        let out = options.out.clone().unwrap_or(default_out);
        ensure!(
            !files::is_same(&out, path) && !files::is_same(&out, &path.join("league.db")),
            "{} is what the page is made from; name another file with --out",
            out.display()
        );
        if options.out.is_some() { files::write(&out, page.as_bytes()) } else { files::write_inside(&out, &page) }?;
        Ok(Report { path: out, verdict })
    }

    /// Records a verdict in a league's folder, and rewrites the report there so that it shows that verdict.
    pub(crate) fn record_verdict(&self, folder: &Path, findings: &Findings) {
        let (verification, is_new) = last_verdict::write(folder, findings);
        let field = findings.league.as_ref().and_then(|(_, field)| field.as_ref());
        let path = folder.join(REPORT_FILE);
        // Without the bots the report would lose its logs, so it is then rewritten only for a new verdict.
        if !path.exists() || !(is_new || field.is_some()) {
            return;
        }
        let written = verified_report(self, findings, field, None, &verification)
            .and_then(|page| files::write_inside(&path, &page));
        if let Some(error) = written.err().filter(|_| !findings.verdict.passed()) {
            self.observer()
                .warning(&format!("{} does not show this verdict, so don't trust it ({error})", path.display()));
        }
    }

    fn league_page(&self, folder: &Path, options: &ReportOptions) -> Result<String> {
        let stored = StoredLeague::open(folder)?;
        let field = self.field_for_logs(&stored)?;
        let verification = last_verdict::read(&stored);
        let (stored, field, verification) = (&stored, field.as_ref(), verification.as_ref());
        Contents { host: self, stored, field, summary: None, sample_size: options.sample, verification }
            .render()
            .context(folder.display())
    }

    fn verified_page(&self, folder: &Path, findings: &Findings, options: &ReportOptions) -> Result<String> {
        if let Some(first) = findings.verdict.differences.first() {
            self.observer().warning(&format!("the league does not verify ({first})"));
        }
        if options.out.is_some() {
            self.record_verdict(folder, findings);
        }
        let (verification, _) = last_verdict::write(folder, findings);
        let field = match &findings.league {
            Some((stored, None)) => self.field_for_logs(stored)?,
            Some((_, field)) => field.clone(),
            None => None,
        };
        verified_report(self, findings, field.as_ref(), options.sample, &verification).context(folder.display())
    }

    fn match_page(&self, folder: &Path, index: u64) -> Result<String> {
        let stored = StoredLeague::open(folder)?;
        let slot = stored.slot(index)?;
        let field = self.field_for_logs(&stored)?;
        let replay =
            MatchReplay { rulebook: drawing_rulebook(self, &stored, field.as_ref())?.1, ..stored.replay_at(&slot)? };
        let logs = field.map(|field| field.with_logs(&slot, &replay)).transpose()?;
        let warning = matches!(logs, Some(None)).then_some("The bots do not play this match as it is stored.");
        if let Some(warning) = warning {
            self.observer().warning(warning);
        }
        let (logs, view) =
            (logs.flatten().map(|played| played.logs), replay.rulebook.view(&replay.seating(), &replay.record)?);
        Ok(ShownMatch { replay: &replay, logs: logs.as_deref(), view: view.as_ref() }.page(Some(index), warning))
    }

    fn replay_page(&self, file: &Path, options: &ReportOptions) -> Result<String> {
        let ReplayFile { played, json, difference } = match &options.game {
            Some(game) => ReplayFile::read_with(self, file, &self.game(game)?)?,
            None => ReplayFile::read(file)?,
        };
        ensure!(
            !options.verify && options.sample.is_none() && options.match_index.unwrap_or(0) == 0,
            "{} is one replay; --match, --sample and --verify need a league's folder",
            file.display()
        );
        let warning = difference.map(|it| format!("This replay was changed ({}: {}).", it.at, it.what));
        if let Some(warning) = &warning {
            self.observer().warning(warning);
        }
        let replay = &played.replay;
        if options.game.is_none() && replay.rulebook.game_sha256().is_some() {
            self.observer().warning("the page has no pictures; give the game's folder or file with --game");
        }
        let view = replay.rulebook.view(&replay.seating(), &replay.record)?;
        let logs = json.get("logs").map(|_| &played.logs[..]);
        Ok(ShownMatch { replay, logs, view: view.as_ref() }.page(None, warning.as_deref()))
    }

    /// The league's bots, if they can be run. A page without logs is better than no page.
    fn field_for_logs(&self, stored: &StoredLeague) -> Result<Option<Field>> {
        match stored.field(self) {
            Ok(field) => Ok(Some(field)),
            Err(error) if error.is_fatal() => Err(error),
            Err(error) => {
                self.observer().warning(&format!("the page has no logs, since the bots can't be run: {error}"));
                Ok(None)
            }
        }
    }
}

/// Refuses a folder for a new league if the league's report would replace somebody's file.
pub(crate) fn check_no_foreign_report(folder: &Path) -> Result<()> {
    ensure!(
        Store::is_league(folder) || !folder.join(REPORT_FILE).exists(),
        "it has a {REPORT_FILE} but no league, and the file would be lost; choose another --out"
    );
    Ok(())
}

/// Writes the report of a league that was just played into its folder.
pub(crate) fn write_in(folder: &Path, field: &Field, summary: &LeagueSummary) -> Result<PathBuf> {
    let path = folder.join(REPORT_FILE);
    let stored = &StoredLeague::open_unchecked(folder)?;
    let verification = last_verdict::read(stored);
    let (summary, verification) = (Some(summary), verification.as_ref());
    let contents = Contents { host: &field.host, stored, field: Some(field), summary, sample_size: None, verification };
    files::write_inside(&path, &contents.render()?)?;
    Ok(path)
}

/// The report of a league that was just verified. If it is too damaged for one, a page that says so.
fn verified_report(
    host: &Host,
    findings: &Findings,
    field: Option<&Field>,
    sample_size: Option<usize>,
    verification: &Verification,
) -> Result<String> {
    let Some((stored, _)) = findings.league.as_ref().filter(|_| findings.verdict.hash.is_some()) else {
        return Ok(verification.failure_page());
    };
    match (Contents { host, stored, field, summary: None, sample_size, verification: Some(verification) }).render() {
        Err(error) if !findings.verdict.passed() && !error.is_fatal() => Ok(verification.failure_page()),
        report => report,
    }
}
