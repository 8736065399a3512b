//! A real server on loopback, whose data is `data` in a scratch folder, and talking to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use ureq::{Agent, http::Request};

use crate::support::{BOUT, Ran, Scratch, items};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(240);

pub struct Server<'a> {
    scratch: &'a Scratch,
    pub process: Child,
    pub url: String,
}

pub struct Reply {
    pub status: u16,
    pub retry_after: Option<u64>,
    pub body: Vec<u8>,
}

impl<'a> Server<'a> {
    pub fn start(scratch: &'a Scratch, flags: &str) -> Self {
        Self::start_binary(scratch, BOUT, flags)
    }

    pub fn start_binary(scratch: &'a Scratch, binary: &str, flags: &str) -> Self {
        let mut command = scratch.program(binary);
        command.args(["serve", "--data", "data", "--listen", "127.0.0.1:0", "--jobs", "2"]);
        Self::listening(scratch, command.args(flags.split_whitespace()))
    }

    /// `bout play`, which has no ladder.
    pub fn play(scratch: &'a Scratch, flags: &str) -> Self {
        Self::listening(scratch, scratch.command(&["play", "--port=0", "--no-open"]).args(flags.split_whitespace()))
    }

    fn listening(scratch: &'a Scratch, command: &mut Command) -> Self {
        let process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { scratch, process, url: String::new() };
        let line = BufReader::new(server.process.stdout.take().unwrap()).lines().next().expect("it did not start");
        server.url = line.unwrap().strip_prefix("Listening on ").unwrap().into();
        server
    }

    pub fn submit(&self, bot: &str, token: &str) -> Ran {
        self.scratch.run_args(&["submit", bot, "--server", &self.url, "--token", token])
    }

    pub fn get(&self, path: &str) -> Reply {
        self.get_as(path, "")
    }

    pub fn get_as(&self, path: &str, token: &str) -> Reply {
        send("GET", &format!("{}{path}", self.url), token, b"").unwrap()
    }

    pub fn upload(&self, file: &str, token: &str, bot: impl AsRef<[u8]>) -> Reply {
        send("POST", &format!("{}/api/entries?file={file}", self.url), token, bot.as_ref()).unwrap()
    }

    pub fn post(&self, path: &str, token: &str, body: &Value) -> Reply {
        send("POST", &format!("{}{path}", self.url), token, body.to_string().as_bytes()).unwrap()
    }

    /// The whole answer to a request with these lines in its head. `host` is added unless it is among them.
    pub fn ask(&self, method_and_path: &str, headers: &[&str], body: &str) -> String {
        let host = format!("host: {}", self.url.strip_prefix("http://").unwrap());
        let host = headers.iter().all(|line| !line.starts_with("host:")).then_some(host.as_str());
        let head: String = headers.iter().copied().chain(host).map(|line| format!("{line}\r\n")).collect();
        let length = body.len();
        answer(self.begin(format!(
            "{method_and_path} HTTP/1.1\r\n{head}connection: close\r\ncontent-length: {length}\r\n\r\n{body}"
        )))
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        self.get(path).is(200, "").json()
    }

    /// The open season, once all its matches are played.
    pub fn settled(&self) -> Value {
        self.wait_for("/api/season", |season| season["matches"] == season["scheduled"])
    }

    #[track_caller]
    pub fn wait_for(&self, path: &str, is_there: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let json = self.json(path);
            if is_there(&json) {
                return json;
            }
            assert!(began.elapsed() < PATIENCE, "{path} stays {json}");
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// A connection that has sent this much, and no more.
    pub fn begin(&self, request: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(self.url.strip_prefix("http://").unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_ref()).unwrap();
        stream
    }

    /// The whole answer to a form, as a browser sends it.
    pub fn send_form(&self, path: &str, token: &str, file: &str, bot: &str) -> String {
        let part = |head: &str, text| format!("--x\r\ncontent-disposition: form-data; {head}\r\n\r\n{text}\r\n");
        let body =
            part("name=\"token\"", token) + &part(&format!("name=\"bot\"; filename=\"{file}\""), bot) + "--x--\r\n";
        let head = "connection: close\r\ncontent-type: multipart/form-data; boundary=x";
        answer(self.begin(format!("POST {path} HTTP/1.1\r\n{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len())))
    }
}

/// Kills it.
impl Drop for Server<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn send(method: &str, url: &str, token: &str, body: &[u8]) -> Result<Reply, ureq::Error> {
    let agent = Agent::config_builder().http_status_as_error(false).proxy(None).timeout_global(Some(PATIENCE));
    let request = Request::builder().method(method).uri(url).header("authorization", format!("Bearer {token}"));
    let agent = Agent::from(agent.build());
    let mut response = if method == "GET" { agent.run(request.body(())?) } else { agent.run(request.body(body)?) }?;
    let retry_after = response.headers().get("retry-after").map(|seconds| seconds.to_str().unwrap().parse().unwrap());
    let body = response.body_mut().with_config().limit(1 << 30).read_to_vec()?;
    Ok(Reply { status: response.status().as_u16(), retry_after, body })
}

pub fn answer(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

impl Reply {
    #[track_caller]
    pub fn is(self, status: u16, words: &str) -> Self {
        assert!(self.status == status && self.text().contains(words), "{}: {}", self.status, self.text());
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

pub fn token(scratch: &Scratch, team: &str) -> String {
    scratch.run_args(&["token", "add", team, "--data", "data"]).exits(0).stdout.trim().into()
}

/// The `name` of each item, sorted.
pub fn names(list: &Value) -> Vec<&str> {
    let mut names: Vec<_> = items(list).iter().map(|item| item["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

/// An arena script that does `work` at each tick, and waits.
pub fn script(work: &str) -> String {
    format!("export default function bot() {{ {work}; return {{ cmd: 'wait' }}; }}")
}
