//! The JSON API. `docs/ladder-api.md` lists its routes and keys, which are a contract.

use axum::{
    Json,
    body::{Body, Bytes},
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use bout_core::GAME_EXTENSION;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Problem, Site, blocking, bodies, lookup,
    matches::{self, Listing, MatchAddress, Pictures},
    visitor::Visitor,
};
use crate::{
    PUBLICITY,
    roster::Entrant,
    season::{Season, View},
};

type Answer = Result<Json<Value>, Problem>;

#[derive(Deserialize)]
pub(super) struct Upload {
    file: Option<String>,
}

pub(super) async fn enter(
    State(site): State<Site>,
    Query(upload): Query<Upload>,
    visitor: Visitor,
    body: Body,
) -> Result<Response, Problem> {
    let (place, bounds) = (site.entrance.take_place(visitor.token(&site.ladder)).await?, &site.entrance.bounds);
    let bytes = bodies::in_time(bounds, bodies::read_bot(bounds, body)).await?;
    let unnamed = if bytes.starts_with(b"\0asm") { "bot.wasm" } else { "bot.js" };
    let accepted = place.enter(upload.file.unwrap_or_else(|| unnamed.into()), bytes).await?;
    Ok((if accepted.new { StatusCode::CREATED } else { StatusCode::OK }, Json(accepted)).into_response())
}

pub(super) async fn queue(State(site): State<Site>) -> Answer {
    site.with_season(None, |site, season| Ok(Json(json!(site.queue(season))))).await
}

pub(super) async fn seasons(State(site): State<Site>) -> Answer {
    let seasons = blocking(move || site.seasons()).await?.into_iter().enumerate();
    let seasons = seasons.map(|(age, (season, game, commitment))| {
        json!({ "season": season, "game": game, "commitment": commitment, "closed": age > 0 })
    });
    Ok(Json(seasons.collect()))
}

pub(super) async fn open_season(State(site): State<Site>) -> Answer {
    site.with_season(None, season_json).await
}

pub(super) async fn season(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), season_json).await
}

fn season_json(site: &Site, season: &Season) -> Answer {
    let (view, mut json) = (season.view(), json!(season.terms));
    // Those of replaced versions grow without bound, and each entry's own answer has them.
    let is_current = |name| view.roster.named(name).is_some_and(|entrant| view.roster.successor(entrant).is_none());
    let pairs = view.summary.pairs.iter().filter(|pair| is_current(&pair.bot) && is_current(&pair.foe));
    let rest = [
        ("commitment", json!(season.commitment)),
        ("state", json!(site.state_of(season))),
        ("closing", json!(site.ladder.closing_of(season)?)),
        ("notice", json!(PUBLICITY)),
        ("bounds", json!(site.entrance.bounds)),
        ("matches", json!(view.summary.matches)),
        ("scheduled", json!(view.summary.scheduled)),
        ("entries", view.roster.entrants.iter().map(|entrant| entry_json(&view, entrant)).collect()),
        ("standings", json!(view.summary.standings)),
        ("replaced", json!(view.summary.replaced)),
        ("removals", json!(view.roster.removals)),
        ("pairs", pairs.map(|pair| json!(pair)).collect()),
        ("cycles", json!(view.summary.cycles)),
    ];
    rest.into_iter().for_each(|(key, value)| json[key] = value);
    if season.terms.layout.finals.is_some() {
        json["finalists"] = json!(view.summary.finalists);
    }
    if season.is_custom() {
        json["title"] = json!(season.game.title);
    }
    Ok(Json(json))
}

fn entry_json(view: &View, entrant: &Entrant) -> Value {
    let usage = view.usage.get(&entrant.number).copied().unwrap_or_default();
    json!({
        "entry": entrant.number,
        "name": entrant.name,
        "team": entrant.team(),
        "label": entrant.label,
        "sha256": entrant.sha256,
        "kind": entrant.kind,
        "entered": entrant.entered,
        "replaced_by": view.roster.successor(entrant).map(|successor| &successor.name),
        "removal": view.roster.removal(entrant),
        "fuel": { "mean": usage.mean(), "max": usage.max, "start": usage.max_start },
        "faults": usage.faults(),
    })
}

pub(super) async fn entry(State(site): State<Site>, Path((season, entry)): Path<(u32, u32)>) -> Answer {
    site.with_season(Some(season), move |_, season| {
        let view = season.view();
        let entrant = lookup::entrant(&view.roster, entry)?;
        let mut json = entry_json(&view, entrant);
        json["versions"] = view.roster.versions(entrant).map(|version| entry_json(&view, version)).collect();
        json["pairs"] = json!(view.summary.pairs_of(&entrant.name));
        Ok(Json(json))
    })
    .await
}

/// Anybody may have any receipt: the latest one pins all of the season so far.
pub(super) async fn receipt(State(site): State<Site>, Path((season, entry)): Path<(u32, u32)>) -> Answer {
    site.with_season(Some(season), move |site, season| {
        Ok(Json(json!(site.ladder.receipt(season, lookup::entrant(&season.roster(), entry)?))))
    })
    .await
}

pub(super) async fn receipt_file(
    site: State<Site>,
    Path((season, entry)): Path<(u32, u32)>,
) -> Result<Response, Problem> {
    let Json(receipt) = receipt(site, Path((season, entry))).await?;
    Ok(attachment(&format!("receipt-{season}-{entry}.json"), "application/json", format!("{receipt:#}\n").into()))
}

pub(super) async fn tables(
    State(site): State<Site>,
    Path((season, entry)): Path<(u32, u32)>,
    Query(listing): Query<Listing>,
) -> Answer {
    site.with_season(Some(season), move |_, season| {
        lookup::entrant(&season.roster(), entry)?;
        Ok(Json(json!(matches::tables(season, &[entry], listing.from))))
    })
    .await
}

pub(super) async fn pairing(
    State(site): State<Site>,
    Path(address): Path<MatchAddress>,
    Query(listing): Query<Listing>,
) -> Answer {
    let address = MatchAddress { number: listing.from, ..address };
    site.with_season(Some(address.season), move |_, season| Ok(Json(json!(matches::matches(season, &address)?)))).await
}

pub(super) async fn replay(State(site): State<Site>, Path(address): Path<MatchAddress>) -> Answer {
    site.with_season(Some(address.season), move |_, season| Ok(Json(matches::replay(season, &address)?.json()))).await
}

pub(super) async fn log(State(site): State<Site>, Path(address): Path<MatchAddress>, visitor: Visitor) -> Answer {
    let token = visitor.token(&site.ladder);
    Ok(Json(site.logged(address, token, Pictures::Without).await?.json()))
}

pub(super) async fn download(State(site): State<Site>, Path(number): Path<u32>) -> Result<Response, Problem> {
    let path = site.with_season(Some(number), move |site, season| match site.ladder.closing_of(season)? {
        Some(_) => Ok(season.download()),
        None => Err(Problem::new(StatusCode::FORBIDDEN, format!("season {number} has no download until it closes"))),
    });
    let body = bodies::from_file(&path.await?).await.map_err(anyhow::Error::from)?;
    Ok(attachment(&format!("season-{number}.tar.gz"), "application/gzip", body))
}

pub(super) async fn game_file(State(site): State<Site>, Path(number): Path<u32>) -> Result<Response, Problem> {
    site.with_season(Some(number), |_, season| {
        let body = Bytes::from_owner(lookup::game_file(season)?).into();
        Ok(attachment(&format!("{}.{GAME_EXTENSION}", season.terms.game), "application/octet-stream", body))
    })
    .await
}

/// The program that is running, unless the organiser names another place to get it.
pub(super) async fn program(State(site): State<Site>) -> Result<Response, Problem> {
    if site.welcome.download_url.is_some() {
        return Err(Problem::not_found("download here; /start has its address".into()));
    }
    let body =
        bodies::from_file(&crate::own_program().map_err(anyhow::Error::from)?).await.map_err(anyhow::Error::from)?;
    Ok(attachment(&format!("bout{}", std::env::consts::EXE_SUFFIX), "application/octet-stream", body))
}

pub(super) fn attachment(name: &str, content_type: &str, body: Body) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &disposition)], body).into_response()
}
