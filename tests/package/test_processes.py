"""No bout process is left behind, and a dead one is an error. The deadline only stops a test that would hang."""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import bout_engine as bout
import psutil
from support import FolderTest

DEADLINE = 120
MAKERS: list[Callable[[], Any]] = [
    lambda: bout.gym_env("arena", foe="rusher"),
    lambda: bout.vector_env("arena", foe="rusher", n=2),
    lambda: bout.parallel_env("arena"),
    lambda: bout.aec_env("arena"),
]
PRELUDE = """
import os, signal, sys, bout_engine as bout
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def bouts_of(pid: int) -> list[psutil.Process]:
    return [child for child in psutil.Process(pid).children() if child.name() == "bout"]


def has_ended(process: psutil.Process) -> bool:
    """An orphan stays a zombie in a container that has no init."""
    with contextlib.suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class ProcessTest(FolderTest):
    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + DEADLINE
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.02)

    def start_python(self, program: str) -> "subprocess.Popen[str]":
        pipe = subprocess.PIPE
        python = subprocess.Popen([sys.executable, "-c", PRELUDE + program], stdin=pipe, stdout=pipe, text=True)
        self.addCleanup(python.__exit__, None, None, None)
        self.addCleanup(python.kill)
        return python

    def read_line(self, python: "subprocess.Popen[str]") -> str:
        assert python.stdout
        return python.stdout.readline().strip()

    def test_close(self) -> None:
        for make in MAKERS:
            env = make()
            env.reset()
            self.assertEqual(len(bouts_of(os.getpid())), 1)
            env.close()
            env.close()
            self.assertEqual(bouts_of(os.getpid()), [])
            self.assertRaisesRegex(bout.BoutError, "is closed", env.reset)

    def test_garbage_collection(self) -> None:
        for make in MAKERS:
            make().reset()
            gc.collect()
            self.assertEqual(bouts_of(os.getpid()), [])

    def test_an_exception(self) -> None:
        kept = []
        for make in MAKERS:
            with self.assertRaises(ZeroDivisionError), make() as env:
                kept.append(env)
                raise ZeroDivisionError
        self.assertEqual(bouts_of(os.getpid()), [])
        try:
            bout.gym_env("arena", foe="rusher", seat=5)
        except bout.InputError:
            # The traceback still holds the half-made environment.
            self.assertEqual(bouts_of(os.getpid()), [])
        else:
            self.fail("seat 5 was accepted")

    def test_a_dead_bout_is_an_error(self) -> None:
        for make in MAKERS:
            env = make()
            bouts_of(os.getpid())[0].kill()
            self.assertRaisesRegex(bout.HostError, "bout env was killed by signal 9", env.reset)
            self.assertRaisesRegex(bout.BoutError, "make a new one", env.reset)
            self.assertEqual(bouts_of(os.getpid()), [])

    def test_much_on_stderr_does_not_stop_it(self) -> None:
        noisy = self.write("noisy", f'#!/bin/sh\nyes note | head -n 200000 >&2\nexec "{bout.binary()}" "$@"\n')
        noisy.chmod(0o755)
        with mock.patch.dict(os.environ, BOUT_BIN=str(noisy)), bout.gym_env("arena", foe="rusher") as env:
            self.assertIn("setup", env.reset()[1])
            self.assertIn("hash", bout.match("rusher", "turtle"))

    def test_the_death_of_python_even_with_a_living_fork(self) -> None:
        python = self.start_python("""
env = bout.gym_env("arena", foe="rusher")
if os.fork() == 0:
    try:
        env.reset()
    except bout.BoutError as error:
        env.close()
        print(error, flush=True)
    sys.stdin.read()
    os._exit(0)
signal.pause()
""")
        self.assertIn("this is a fork", self.read_line(python))
        (process,) = bouts_of(python.pid)
        self.assertFalse(has_ended(process))
        python.kill()
        self.wait_until(lambda: has_ended(process))

    def test_ctrl_c_in_a_command(self) -> None:
        python = self.start_python("""
try:
    bout.league(["planner", "cadence"], per_pair="1M", jobs=1)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    sys.stdin.read()
""")
        self.wait_until(lambda: [process for process in bouts_of(python.pid) if process.cpu_times().user > 0.2])
        python.send_signal(signal.SIGINT)
        self.assertEqual(self.read_line(python), "interrupted")
        self.assertEqual(bouts_of(python.pid), [])

    def test_ctrl_c_while_an_environment_waits(self) -> None:
        endless = self.write("endless.js", 'import "bout"; export function observe() { for (;;); }')
        python = self.start_python(f"""
env = bout.gym_env("arena", foe={str(endless)!r}, fuel="1000G", jobs=1)
print("made", flush=True)
try:
    env.reset()
    env.step(0)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    sys.stdin.read()
""")
        self.assertEqual(self.read_line(python), "made")
        (process,) = bouts_of(python.pid)
        idle = process.cpu_times().user
        self.wait_until(lambda: process.cpu_times().user > idle + 0.2)
        python.send_signal(signal.SIGINT)
        self.assertEqual(self.read_line(python), "interrupted")
        self.assertEqual(bouts_of(python.pid), [])
