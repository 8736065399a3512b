//! The pages for practice. Their scripts, in `web/`, do the rest.

use std::sync::LazyLock;

use askama::Template;
use axum::{extract::State, response::Html};
use bout_core::{Digest, text::counted};
use bout_report::{Page, Text, Tone, stage_name};
use serde_json::{Value, json};

use super::{EDITOR, Grounds, Venue, runs::SCRIPT_LANGUAGES};
use crate::{
    PUBLICITY, Playground,
    web::{
        Problem,
        pages::{self, Answer, SignIn, assets},
        visitor::Visitor,
    },
};

pub(super) const PRACTICE_IS_OFF: &str =
    "the organiser has turned practice off; `bout play` does the same on your own machine";

/// It changes with the script, so browsers may keep that for good.
pub(super) static EDITOR_ADDRESS: LazyLock<String> =
    LazyLock::new(|| format!("/assets/editor-{:.16}.js", Digest::of(EDITOR.as_bytes()).to_string()));

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div class="{{ class }}" data-settings="{{ settings }}"><noscript><p>This page needs JavaScript.</p></noscript></div>"#
)]
struct App {
    class: &'static str,
    /// `Settings` in `web/types.d.ts`.
    settings: Value,
}

pub(super) async fn rules(State(grounds): State<Grounds>) -> Answer {
    let page = crate::web::blocking(move || match &grounds.venue {
        Venue::Ladder(ladder) => Ok(pages::rules_of(&ladder.open_season())),
        Venue::Local(local) => {
            let (game, setup) = (local.playground.game()?, &local.playground.setup);
            let mut page = grounds.venue.page(pages::game_title(&game));
            pages::add_rules(&mut page, &game, &setup.settings.limits);
            Ok(page)
        }
    });
    Ok(Html(page.await?.render()))
}

pub(super) async fn playground(State(grounds): State<Grounds>, visitor: Visitor) -> Answer {
    let page = grounds.with_playground(move |grounds, playground| {
        let mut page = grounds.venue.page("Playground");
        page.lead(match grounds.venue.watched() {
            Some(bot) => Text::from("Each time that you save ").name(bot.name()).plain(", it plays again."),
            None => Text::from("Read ").link("the rules", "/rules").plain(", change the bot, and run it. This browser keeps your draft."),
        });
        let mut settings = grounds.admit(&mut page, playground, &visitor, "/playground")?;
        let mut languages = Vec::new();
        for (name, title) in playground.languages()? {
            if SCRIPT_LANGUAGES.iter().any(|(known, _)| *known == name) {
                let starter = playground.starter(&name)?;
                languages.push(json!({ "name": name, "title": title, "file": starter.file, "source": starter.source }));
            }
        }
        settings["languages"] = languages.into();
        settings["editor"] = EDITOR_ADDRESS.as_str().into();
        settings["watched"] = grounds.venue.watched().is_some().into();
        page.add(&App { class: "playground", settings }).loads_scripts();
        assets::add_playground(&mut page);
        if let Venue::Ladder(_) = grounds.venue {
            let quota = grounds.turns.quota;
            page.note(format!(
                "Practice has the season's rules and limits, but boards of its own, and changes no standing. A team may \
                 start {} a minute, and each may take {} s of processor time. {PUBLICITY}",
                counted(quota.runs_per_minute.into(), "run", "runs"),
                quota.seconds,
            ));
        }
        Ok(Html(page.render()))
    });
    page.await
}

pub(super) async fn by_hand(State(grounds): State<Grounds>, visitor: Visitor) -> Answer {
    let page = grounds.with_playground(move |grounds, playground| {
        let mut page = grounds.venue.page("Play it yourself");
        page.lead(
            Text::from("Take a seat, and learn ")
                .link("the rules", "/rules")
                .plain(" by playing. You see only what a bot would."),
        );
        let settings = grounds.admit(&mut page, playground, &visitor, "/play")?;
        if playground.practice.house_bots.is_empty() && playground.setup.layout.seats > 1 {
            page.notice(Tone::Neutral, "This game has no house bots to play against.");
        } else {
            assets::add_by_hand(page.add(&App { class: "by-hand", settings }), stage(playground));
        }
        Ok(Html(page.render()))
    });
    page.await
}

impl Grounds {
    /// Tells a visitor who can't practise yet what to do about it. Gives the settings that both scripts need.
    fn admit(
        &self,
        page: &mut Page,
        playground: &Playground,
        visitor: &Visitor,
        here: &'static str,
    ) -> Result<Value, Problem> {
        let team = match &self.venue {
            Venue::Ladder(ladder) => visitor.team_if_any(ladder)?,
            Venue::Local(_) => None,
        };
        let quota = self.turns.quota;
        if quota.runs_per_minute == 0 {
            page.notice(Tone::Neutral, pages::sentence(PRACTICE_IS_OFF));
        } else if team.is_none() && !quota.is_open {
            page.add(&SignIn { next: here, reason: "Practice runs on this server, so it needs your team's token." });
        }
        let practice = &playground.practice;
        let house_bots = practice.house_bots.iter().map(|bot| json!({ "name": bot.name, "about": bot.about }));
        page.showing(stage(playground));
        Ok(json!({
            "game": practice.game.name(),
            "seats": practice.layout.seats,
            "house_bots": Value::from_iter(house_bots),
            "is_ladder": matches!(self.venue, Venue::Ladder(_)),
            "team": team,
        }))
    }
}

fn stage(playground: &Playground) -> &str {
    stage_name(playground.practice.game.name(), playground.setup.layout.game_sha256)
}
