//! A ladder on an engine whose bots are slow, or make the host fail, whenever a test wants them to.
#![cfg(unix)]

use std::{
    net::TcpListener,
    process::Command,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use bout_core::{
    Digest, Fuel, HostFailure, Limits, Lineup, Player, Program, ProgramKind, Record, Referee, Refereed, Reply, Seat,
    play,
};
use bout_games::arena::{self, Arena, Observation, Rules, Setup};
use bout_league::Settings;
use bout_server::{Bounds, ClosedSeason, Engine, Ladder, LoadedBot, Logs, Opening, Pace, Records};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;

const PER_PAIR: u32 = 6;
const CALL: Duration = Duration::from_millis(10);

struct Waiting;

impl Player<Arena> for Waiting {
    fn start(&mut self, _: &Setup, _: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        Ok(Ok(((), 1)))
    }

    fn observe(&mut self, _: &Observation, _: Fuel) -> Result<Reply<arena::Command>, HostFailure> {
        Ok(Ok((arena::Command::Wait, 1)))
    }
}

/// A bot's bytes say what it does: `endless`, `failing` in one seat on one seed, `untriable`, or anything else.
struct Toy {
    threads: ThreadPool,
    is_repaired: AtomicBool,
    failing_seed: Mutex<Option<Digest>>,
    trial_seeds: Mutex<Vec<String>>,
    warnings: Mutex<Vec<String>>,
}

fn referee() -> Refereed<Arena> {
    Refereed::new(Rules { tick_limit: 2, ..Rules::STANDARD }).unwrap()
}

impl Engine for Toy {
    fn meter(&self) -> &str {
        "toy"
    }

    fn script_runtime(&self) -> &[u8] {
        &[]
    }

    fn referee(&self, _: &Settings) -> Result<Arc<dyn Referee>> {
        Ok(Arc::new(referee()))
    }

    fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    fn load(&self, program: &Program) -> Result<LoadedBot> {
        Ok(Arc::new(String::from_utf8(program.bytes().into())?))
    }

    fn play(
        &self,
        _: &dyn Referee,
        lineup: Lineup<'_>,
        _: [&LoadedBot; 2],
        _: bool,
    ) -> Result<(Record, Logs), HostFailure> {
        Ok((play(&referee(), lineup, [&mut Waiting, &mut Waiting])?, Logs::default()))
    }

    fn play_paced(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        pace: Pace<'_>,
    ) -> Result<Record, HostFailure> {
        let is = |seat: Seat, kind: &str| bots[seat.index()].downcast_ref::<String>().unwrap() == kind;
        while let Some(seat) = Seat::BOTH.into_iter().find(|&seat| is(seat, "endless")) {
            thread::sleep(CALL);
            pace(seat, CALL)?;
        }
        if is(Seat::First, "failing")
            && !self.is_repaired.load(Ordering::Relaxed)
            && *self.failing_seed.lock().unwrap().get_or_insert(lineup.seed) == lineup.seed
        {
            return Err(HostFailure("the toy broke".into()));
        }
        Ok(self.play(referee, lineup, bots, false)?.0)
    }

    fn admission(&self, _: ProgramKind, _: &str, settings: &Settings) -> Result<Command> {
        self.trial_seeds.lock().unwrap().push(settings.seed.clone());
        let script = r#"if [ "$(cat)" = untriable ]; then echo "no memory for threads" >&2; exit 3; fi; echo '{"admitted": true}'"#;
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Ok(command)
    }

    fn warn(&self, message: &str) {
        self.warnings.lock().unwrap().push(message.into());
    }
}

/// It has two threads and two house bots, and serves until the tests end.
struct Served {
    folder: TempDir,
    engine: Arc<Toy>,
    url: String,
    agent: ureq::Agent,
}

impl Served {
    fn start() -> Self {
        let engine = Arc::new(Toy {
            threads: ThreadPoolBuilder::new().num_threads(2).build().unwrap(),
            is_repaired: false.into(),
            failing_seed: Mutex::default(),
            trial_seeds: Mutex::default(),
            warnings: Mutex::default(),
        });
        let (game, rules) = (referee().game().into(), referee().rules().clone());
        let settings = Settings {
            game,
            rules,
            seed: String::new(),
            per_pair: PER_PAIR,
            limits: Limits::default(),
            meter: "toy".into(),
        };
        let house =
            ["first", "second"].map(|name| (name.into(), Program::new(ProgramKind::Component, name.as_bytes()))).into();
        let folder = TempDir::new().unwrap();
        let ladder =
            Ladder::open(Records::create(folder.path()).unwrap(), &Opening { settings, house }, engine.clone())
                .unwrap();
        let bounds = Bounds {
            upload_bytes: 100,
            entries_per_hour: 1,
            queue: 8,
            admission_seconds: 60,
            admission_memory: 1 << 30,
            client_seconds: 60,
            connections: 8,
        };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        thread::spawn(move || bout_server::serve(ladder, listener, bounds, || Ok(())));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { folder, engine, url, agent }
    }

    fn records(&self) -> Records {
        Records::open(self.folder.path()).unwrap()
    }

    fn enter(&self, team: &str, bot: &str) -> u16 {
        let (_, token) = self.records().add_token(team).unwrap();
        let request = self.agent.post(format!("{}/api/entries?file=bot.wasm", self.url));
        request.header("authorization", format!("Bearer {token}")).send(bot).unwrap().status().as_u16()
    }

    fn get(&self, path: &str) -> Value {
        let body = self.agent.get(format!("{}{path}", self.url)).call().unwrap().body_mut().read_to_vec().unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    #[track_caller]
    fn wait_for_queue(&self, is_there: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let queue = self.get("/api/queue");
            if is_there(&queue) {
                return queue;
            }
            assert!(began.elapsed() < Duration::from_secs(120), "the queue stays {queue}");
            thread::sleep(CALL);
        }
    }

    fn close(&self) -> Result<ClosedSeason> {
        ClosedSeason::close(self.folder.path(), Some(1), || unreachable!("the server plays"))
    }
}

fn playing(queue: &Value) -> Vec<&Value> {
    queue["playing"].as_array().unwrap().iter().collect()
}

#[test]
fn endless_matches_of_two_teams_do_not_keep_a_third_from_its_results() {
    let ladder = Served::start();
    assert_eq!(ladder.enter("slugs", "endless"), 201);
    ladder.wait_for_queue(|queue| queue["matches"] == 2 * PER_PAIR && !playing(queue).is_empty());
    for _ in 0..20 {
        thread::sleep(CALL);
        assert_eq!(playing(&ladder.get("/api/queue")).len(), 1, "one team holds both threads");
    }
    assert_eq!(ladder.enter("snails", "endless"), 201);
    ladder.wait_for_queue(|queue| playing(queue).len() == 2);
    assert_eq!(ladder.enter("hares", "quick"), 201);
    ladder.wait_for_queue(|queue| queue["waiting"]["hares@1"] == 2 * PER_PAIR);

    for team in ["slugs", "snails"] {
        ladder.records().remove_entries(team, "It never ends", None).unwrap();
    }
    assert_eq!(ladder.close().unwrap().removals.len(), 2);
    ladder.wait_for_queue(|queue| queue["season"] == 2 && queue["matches"] == 0);
    assert_eq!(*ladder.engine.warnings.lock().unwrap(), [""; 0]);
}

#[test]
fn a_match_that_keeps_failing_is_set_aside_and_reported_and_the_others_go_on() {
    let ladder = Served::start();
    assert_eq!(ladder.enter("ants", "failing"), 201);
    let queue = ladder.wait_for_queue(|queue| queue["matches"] == 1 && queue["set_aside"][0]["matches"] == 1);
    assert_eq!(queue["set_aside"][0]["bots"][0], "ants@1");
    let listed = [1, 2].map(|house| ladder.get(&format!("/api/seasons/1/matches/3/{house}")).as_array().unwrap().len());
    assert_eq!(json!(listed[0] + listed[1]), json!(2 * PER_PAIR - 1));

    let error = ladder.close().err().unwrap();
    assert!(
        error.root_cause().is::<HostFailure>() && format!("{error:#}").contains("1 match of ants@1 and"),
        "{error:#}"
    );
    let warnings = ladder.engine.warnings.lock().unwrap().clone();
    assert!(warnings.len() == 1 && warnings[0].contains("the toy broke"), "{warnings:?}");

    ladder.engine.is_repaired.store(true, Ordering::Relaxed);
    ladder.close().unwrap();
    assert_eq!(ladder.get("/api/seasons/1")["matches"], 3 * PER_PAIR);
}

#[test]
fn a_trial_has_a_secret_seed_and_one_that_the_server_fails_is_not_counted() {
    let ladder = Served::start();
    let statuses = ["untriable", "untriable", "quick", "other"].map(|bot| ladder.enter("ants", bot));
    assert_eq!(statuses, [500, 500, 201, 429]);

    let mut seeds = ladder.engine.trial_seeds.lock().unwrap().clone();
    seeds.push(ladder.records().settings().unwrap().unwrap().seed);
    seeds.sort();
    seeds.dedup();
    assert!(seeds.len() == 4 && seeds.iter().all(|seed| seed.len() == 64), "{seeds:?}");
}
