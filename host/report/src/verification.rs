//! The result of `bout verify`, and how a report words it: never as more than was checked.

use bout_core::Digest;
use bout_core::text::{counted, grouped};
use serde::{Deserialize, Serialize};

use crate::{Page, Text, Tone};

const LISTED_DIFFERENCES: usize = 10;

/// What one run of `bout verify` found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verification {
    /// The hash of the league that it was run on.
    pub hash: Digest,
    /// Matches in the league.
    pub matches: u64,
    /// Matches that the bots played again. With `--rules-only`, none.
    pub replayed: u64,
    /// Whether fuel was compared too.
    pub meter_checked: bool,
    /// Each in words: "match 3, tick 17: ...".
    pub differences: Vec<String>,
}

impl Verification {
    /// In a word or two.
    pub(crate) fn verdict(&self) -> &'static str {
        if !self.differences.is_empty() {
            "failed"
        } else if self.replayed == 0 {
            "rules only"
        } else if self.replayed < self.matches {
            "sample passed"
        } else if !self.meter_checked {
            "passed, except fuel"
        } else {
            "passed"
        }
    }

    pub(crate) fn describe(&self, page: &mut Page) {
        let all = counted(self.matches, "match", "matches");
        if !self.differences.is_empty() {
            page.notice(Tone::Fail, Text::new().strong("Verification failed.").plain(" These differ from the record:"));
            page.list(self.differences.iter().take(LISTED_DIFFERENCES).map(String::as_str));
        } else if self.replayed == 0 {
            let found = format!(" The recorded commands give the recorded results of {all}. No bot was run.");
            page.notice(Tone::Neutral, Text::new().strong("Checked against the rules only.").plain(found));
        } else {
            let (verdict, which) = if self.replayed < self.matches {
                ("A sample was verified.", format!("{} of the {all}", grouped(self.replayed)))
            } else {
                ("Verified.", format!("the league's {all}"))
            };
            let fuel = if self.meter_checked { ", including the fuel" } else { ". Fuel was not compared" };
            let found = format!(" The bots played {which} again, and nothing differed{fuel}.");
            page.notice(Tone::Pass, Text::new().strong(verdict).plain(found));
        }
    }

    /// The report of a league that failed, and is too damaged to show any results.
    pub fn failure_page(&self) -> String {
        let mut page = Page::new("Damaged league");
        page.lead("This league's data is damaged or was changed, so no results are shown.");
        page.fact("Verification", self.verdict()).heading("Check");
        self.describe(&mut page);
        page.render()
    }

    pub(crate) fn describe_none(page: &mut Page) {
        let words =
            Text::new().strong("Not verified.").plain(" These results had not been verified when this page was made. ");
        page.notice(
            Tone::Neutral,
            words.code("bout report . --verify").plain(" verifies them and shows the result here."),
        );
    }
}
