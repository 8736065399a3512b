"""The driver on a real Ray: two worker nodes on loopback, of which one is killed. scripts/checks/ray runs it."""

import ipaddress
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar
from unittest import mock

import local_ray
import psutil
from ray.cluster_utils import Cluster

T = TypeVar("T")

BOUT = str(Path(os.environ["BOUT_BIN"]).absolute())
DRIVER = Path(local_ray.__file__).with_name("on_ray.py")
SCRIPT = "(obs) => ({ cmd: 'move', dir: 'NESW'[obs.tick % 4] })"
LEAGUE = "bots = ['rusher', 'sniper', 'turtle', 'pacer.js']\nper_pair = 21\nseed = 'on ray'"
PATIENCE = 180


def wait_for(what: str, find: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.01)
    return found


def descendants() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)


def freeze_shard_on(node: str) -> psutil.Process | None:
    """A frozen shard can't finish, so the league does only if Ray plays that shard again elsewhere."""
    for process in descendants():
        with suppress(psutil.Error):
            if process.exe().endswith(f"{node[:16]}/bout"):
                process.suspend()
                if process.status() != psutil.STATUS_ZOMBIE:
                    return process
    return None


def end(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()


class OnRay(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "pacer.js").write_text(SCRIPT)
        (self.folder / "league.toml").write_text(LEAGUE)
        # TMPDIR, since a killed node can't clear up after itself.
        self.enterContext(mock.patch.dict(os.environ, BOUT_CACHE_DIR=f"{self.folder}/cache", TMPDIR=str(self.folder)))

    def bout(self, line: str) -> Any:
        return json.loads(subprocess.check_output([BOUT, *line.split(), "--json"], cwd=self.folder, timeout=PATIENCE))

    def start(self, line: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, str(DRIVER), *line.split(), "--bout", BOUT, "--json"]
        with (self.folder / "log").open("w") as log:
            driver = self.enterContext(subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=log))
        self.addCleanup(driver.kill)
        return driver

    def log(self) -> str:
        return (self.folder / "log").read_text()

    def wait_for_a_shard(self, driver: subprocess.Popen[bytes]) -> None:
        wait_for("a first shard", lambda: "is done" in self.log() or driver.poll() is not None)
        self.assertIsNone(driver.poll(), self.log())

    def result(self, driver: subprocess.Popen[bytes], status: int = 0) -> Any:
        stdout, _ = driver.communicate(timeout=PATIENCE)
        self.assertEqual(driver.returncode, status, self.log())
        return json.loads(stdout or "null")

    def assert_confined(self) -> None:
        addresses, commands = set(), []
        for process in descendants():
            with suppress(psutil.NoSuchProcess):
                commands.append(" ".join(process.cmdline()))
                ends = [end for socket in process.net_connections() for end in (socket.laddr, socket.raddr) if end]
                addresses |= {end[0].removeprefix("::ffff:") for end in ends}
        self.assertTrue(addresses and all(ipaddress.ip_address(one).is_loopback for one in addresses), addresses)
        self.assertEqual([command for command in commands if "dashboard/dashboard.py" in command], [])

    def test_a_league_survives_the_loss_of_a_node(self) -> None:
        alone = self.bout("league league.toml")
        self.enterContext(local_ray.confined())
        notice_a_death_soon = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
        head = {"num_cpus": 0, "include_dashboard": False, "_system_config": notice_a_death_soon}
        cluster = Cluster(initialize_head=True, head_node_args=head)
        self.addCleanup(cluster.shutdown)
        doomed, _ = (cluster.add_node(num_cpus=1) for _ in range(2))
        on_cluster = f"--address {cluster.address} --shards 12"

        driver = self.start(f"league league.toml --out spread --spot-check 1 {on_cluster}")
        frozen = wait_for("a shard on the doomed node", lambda: freeze_shard_on(doomed.node_id))
        self.addCleanup(end, frozen)
        self.wait_for_a_shard(driver)
        self.assert_confined()
        cluster.remove_node(doomed, allow_graceful=False)
        self.assertEqual(self.result(driver), alone)
        self.assertEqual(self.bout("verify spread")["hash"], alone["hash"])

        with closing(sqlite3.connect(self.folder / "spread/league.db")) as db, db:
            db.execute("UPDATE matches SET calls = x'00' WHERE low = 1 AND high = 3 AND number = 5")
        verdict = self.result(self.start(f"verify spread {on_cluster}"), status=1)
        self.assertEqual([verdict["checked"], verdict["identical"]], [126, 125])
        self.assertEqual([difference["match"] for difference in verdict["differences"]], [26])

    def test_a_local_ray_is_confined_and_goes_on_where_it_stopped(self) -> None:
        league = "league --bot rusher --bot sniper --per-pair 400"
        driver = self.start(f"{league} --out spread --shards 40")
        self.wait_for_a_shard(driver)
        self.assert_confined()
        driver.terminate()
        self.result(driver, status=130)
        self.assertEqual(self.result(self.start(f"{league} --out spread --shards 40")), self.bout(league))
        self.assertRegex(self.log(), r"Kept [1-9]\d* of 40 shards[^$]*is done")
        self.assertEqual([*self.folder.glob("spread/shards*"), *self.folder.glob("bout-*")], [])

        self.result(self.start(f"{league} --out spread --seed other"), status=2)
        self.assertIn("contains another league", self.log())
