//! Who is asking: their token or their session, and whether another site made their browser ask.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts, uri::Authority},
};
use bout_core::{Digest, Preimage};

use super::Problem;
use crate::{Ladder, entering, locked, tokens::TokenHash, unix_time};

const SESSION_SECONDS: u64 = 30 * 24 * 3600;

#[derive(Clone)]
pub(super) struct Visitor {
    bearer: Option<TokenHash>,
    /// Empty if another site is trying to use them for a change.
    cookies: String,
    is_cross_site: bool,
    /// The server's address as this visitor reaches it: `https://club.example`.
    pub origin: String,
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.method, &parts.headers))
    }
}

impl Visitor {
    pub fn of(method: &Method, headers: &HeaderMap) -> Self {
        let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        // Pages put it in commands that people paste into a shell.
        let is_plain = |host: &&str| host.chars().all(|it| it.is_ascii_alphanumeric() || ".-_:[]".contains(it));
        let host =
            text("host").filter(is_plain).filter(|host| host.parse::<Authority>().is_ok()).unwrap_or("localhost");
        // Browsers send the first header only to https and to loopback, and the second with every POST.
        let is_cross_site = match (text("sec-fetch-site"), text("origin")) {
            (Some(site), _) => !matches!(site, "same-origin" | "none"),
            (None, Some(origin)) => origin.split_once("://").is_none_or(|(_, from)| !from.eq_ignore_ascii_case(host)),
            (None, None) => false,
        };
        let authorization = text("authorization").and_then(|value| value.split_once(' '));
        let bearer = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let is_secure =
            text("x-forwarded-proto") == Some("https") || text("origin").is_some_and(|it| it.starts_with("https:"));
        Self {
            bearer: bearer.and_then(|(_, token)| TokenHash::of_typed(token)),
            cookies: text("cookie").filter(|_| method.is_safe() || !is_cross_site).unwrap_or_default().into(),
            is_cross_site,
            origin: format!("{}://{host}", if is_secure { "https" } else { "http" }),
        }
    }

    pub fn refuse_other_sites(&self) -> Result<(), Problem> {
        let message = "another site sent this request; open this server's own page instead";
        if self.is_cross_site { Err(Problem::new(StatusCode::FORBIDDEN, message)) } else { Ok(()) }
    }

    /// The token that was sent, or else the one that began the session.
    pub fn token(&self, ladder: &Ladder) -> Option<TokenHash> {
        self.bearer.or_else(|| {
            let name = cookie_name(ladder);
            let mut cookies = self.cookies.split(';').filter_map(|cookie| cookie.trim().split_once('='));
            let session = cookies.find(|(own, _)| *own == name)?.1;
            let mut parts = session.split('.');
            let (token, ends) = (TokenHash(parts.next()?.parse().ok()?), parts.next()?.parse().ok()?);
            // Comparing digests tells nothing about how much of a forgery was right.
            let is_genuine = Digest::of(session.as_bytes()) == Digest::of(signed(ladder, token, ends).as_bytes());
            (is_genuine && unix_time() < ends).then_some(token)
        })
    }

    /// It reads the records, so a revoked token ends its sessions at once. Call it where it can block.
    pub fn team(&self, ladder: &Ladder) -> Result<String, Problem> {
        entering::team_of(&locked(&ladder.records), self.token(ladder))
    }

    /// As [`Self::team`], where a visitor needs none.
    pub fn team_if_any(&self, ladder: &Ladder) -> Result<Option<String>, Problem> {
        Ok(ladder.team_with(self.token(ladder))?)
    }

    /// The header that signs a browser in, or out if there is no token. Another site can do neither.
    pub fn session(&self, ladder: &Ladder, token: Option<TokenHash>) -> HeaderMap {
        let (value, seconds) = match token {
            Some(token) => (signed(ladder, token, unix_time() + SESSION_SECONDS), SESSION_SECONDS),
            None => (String::new(), 0),
        };
        let secure = if self.origin.starts_with("https:") { "; Secure" } else { "" };
        let cookie =
            format!("{}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}", cookie_name(ladder));
        let cookie = HeaderValue::try_from(cookie).ok().filter(|_| !self.is_cross_site);
        cookie.map(|cookie| (header::SET_COOKIE, cookie)).into_iter().collect()
    }
}

/// Cookies ignore ports, so two ladders on one machine need two names.
fn cookie_name(ladder: &Ladder) -> String {
    format!("bout_{:.8}", ladder.open_season().terms.key.to_string())
}

fn signed(ladder: &Ladder, TokenHash(token): TokenHash, ends: u64) -> String {
    let signature = Preimage::new("bout session").digest(token).u64(ends).digest(ladder.session_secret()).finish();
    format!("{token}.{ends}.{signature}")
}
