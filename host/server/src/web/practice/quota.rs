//! How much practice there may be, and whose turn it is.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use bout_core::text::counted;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{locked, web::Problem};

const MINUTE: Duration = Duration::from_secs(60);
/// All visitors without a token together have the quota of so many teams.
pub(super) const GUEST_SHARES: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct PracticeQuota {
    /// Whether visitors without a token may practise.
    pub is_open: bool,
    /// For each team, and for each kind of request. With 0 there is no practice.
    pub runs_per_minute: u32,
    /// Of processor time, for one run.
    pub seconds: u32,
}

impl Default for PracticeQuota {
    fn default() -> Self {
        Self { is_open: false, runs_per_minute: 30, seconds: 20 }
    }
}

/// A team's name, or none for every guest.
pub(super) type User = Option<String>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Match,
    Levels,
    ByHand,
}

pub(super) struct Turns {
    pub quota: PracticeQuota,
    jobs: usize,
    children: Arc<Semaphore>,
    /// Levels take longer, so they get only half of the children.
    levels: Arc<Semaphore>,
    users: Mutex<BTreeMap<(User, Activity), Use>>,
}

struct Use {
    /// Within the last minute, the earliest first.
    times: VecDeque<Instant>,
    /// A team waits for its own earlier run before it joins the queue of all.
    places: Arc<Semaphore>,
}

impl Turns {
    pub fn new(quota: PracticeQuota, jobs: usize) -> Self {
        let [children, levels] = [jobs, jobs.div_ceil(2)].map(|count| Arc::new(Semaphore::new(count)));
        Self { quota, jobs, children, levels, users: Mutex::default() }
    }

    /// Counts one request, or refuses it. Gives what [`Self::wait`] takes.
    pub fn count(&self, user: &User, activity: Activity) -> Result<Arc<Semaphore>, Problem> {
        let (shares, places) = if user.is_some() { (1, 1) } else { (GUEST_SHARES, self.jobs) };
        let most = self.quota.runs_per_minute.saturating_mul(shares);
        let mut users = locked(&self.users);
        let new = || Use { times: VecDeque::new(), places: Arc::new(Semaphore::new(places)) };
        let Use { times, places } = users.entry((user.clone(), activity)).or_insert_with(new);
        times.retain(|time| time.elapsed() < MINUTE);
        if let Some(earliest) = times.front().filter(|_| times.len() >= most as usize) {
            let wait = MINUTE.saturating_sub(earliest.elapsed()).as_secs() + 1;
            let (who, limit) = (user.as_deref().unwrap_or("the guests"), counted(most.into(), "run", "runs"));
            let message = format!("the limit for {who} is {limit} a minute; try again in {wait} s");
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait));
        }
        times.push_back(Instant::now());
        Ok(places.clone())
    }

    /// Waits, in the order of arrival, until a child process may start. The turn ends when the permits are dropped.
    pub async fn wait(&self, own: Arc<Semaphore>, activity: Activity) -> Result<Vec<OwnedSemaphorePermit>, Problem> {
        let levels = (activity == Activity::Levels).then(|| self.levels.clone());
        let turn = async {
            let mut permits = Vec::new();
            for queue in [own].into_iter().chain(levels).chain([self.children.clone()]) {
                permits.push(queue.acquire_owned().await?);
            }
            anyhow::Ok(permits)
        };
        let busy = "many others are practising; try again in a moment";
        let busy = |_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, busy).retry_after(10);
        Ok(tokio::time::timeout(MINUTE, turn).await.map_err(busy)??)
    }
}
