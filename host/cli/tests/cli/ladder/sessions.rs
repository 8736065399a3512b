//! Signing in once, and what a session does not allow.

use serde_json::json;

use super::server::{Server, names, script, token};
use crate::support::Scratch;

const SHORT: &str = "--no-house-bots --per-pair 2 --set tick_limit=5";
const FORM: &str = "content-type: multipart/form-data; boundary=x";

fn form(token: &str) -> String {
    format!("--x\r\ncontent-disposition: form-data; name=\"token\"\r\n\r\n{token}\r\n--x--\r\n")
}

/// The line that sends back the cookie of an answer.
fn cookie(answer: &str) -> String {
    let line = answer.lines().find_map(|line| line.strip_prefix("set-cookie: ")).expect(answer);
    assert!(line.contains("HttpOnly; SameSite=Lax"), "{line}");
    format!("cookie: theme=dark; {}", line.split(';').next().unwrap())
}

#[test]
fn a_session_outlasts_a_restart_and_ends_when_its_token_is_revoked() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, SHORT);
    let ants = token(&scratch, "ants");
    assert!(!server.ask("POST /sign-in", &[FORM], &form("bout_wrong")).contains("set-cookie"));
    let cookie = cookie(&server.ask("POST /sign-in", &[FORM], &form(&format!(" {ants}\r\n"))));
    assert!(!cookie.contains(&ants[5..]));

    drop(server);
    let server = Server::start(&scratch, "");
    let is_signed_in = |cookie: &str| server.ask("GET /team", &[cookie], "").contains("<h1>ants</h1>");
    assert!(is_signed_in(&cookie));
    let (token_hash, rest) = cookie.split_once('.').unwrap();
    assert!(!is_signed_in(&format!("{token_hash}.9{rest}")) && !is_signed_in(&cookie[..cookie.len() - 1]));

    scratch.run("token revoke ants --data data").exits(0);
    assert!(!is_signed_in(&cookie));
    assert!(server.ask("POST /api/entries", &[&cookie], &script("")).starts_with("HTTP/1.1 401"));
    assert!(server.ask("POST /api/practice/by-hand", &[&cookie], "{}").starts_with("HTTP/1.1 401"));
}

#[test]
fn another_site_can_not_use_a_session_or_begin_one() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, SHORT);
    let ants = token(&scratch, "ants");
    let cookie = cookie(&server.ask("POST /sign-in", &[FORM], &form(&ants)));
    let start = json!({ "players": [null, "rusher"] }).to_string();
    for other in
        ["sec-fetch-site: cross-site", "sec-fetch-site: same-site", "origin: http://127.0.0.1:1", "origin: null"]
    {
        let status = |request: &str, body: &str| server.ask(request, &[&cookie, other, FORM], body)[9..12].to_owned();
        assert_eq!(status("POST /api/entries", &script("")), "401", "{other}");
        assert_eq!(status("POST /enter", &form("")), "401");
        assert_eq!(status("POST /api/practice/by-hand", &start), "403");
        assert_eq!([status("POST /sign-in", &form(&ants)), status("POST /sign-out", "")], ["403"; 2]);
        assert!(!server.ask("POST /enter", &[other, FORM], &form(&ants)).contains("set-cookie"));
    }
    assert_eq!(server.json("/api/season")["entries"], json!([]));

    let own = format!("origin: {}", server.url);
    assert!(server.ask("POST /api/entries", &[&cookie, &own], &script("")).starts_with("HTTP/1.1 201"));
    assert_eq!(names(&server.json("/api/season")["entries"]), ["ants@1"]);
    for (next, location) in
        [("/play", "/play"), ("//example.org", "/team"), ("/%5Cexample.org", "/team"), ("https://a", "/team")]
    {
        let answer = server.ask(&format!("POST /sign-in?next={next}"), &[FORM], &form(&ants));
        assert!(answer.contains(&format!("location: {location}\r\n")), "{answer}");
    }
    assert!(server.ask("POST /sign-in", &[FORM, "x-forwarded-proto: https"], &form(&ants)).contains("; Secure"));
}
