"""Pairs of tests. The first of each is hit by a fault, at a moment that its number seeds."""

import json
import os
import random
import signal
import socket
import subprocess
import threading
import weakref
from contextlib import suppress
from pathlib import Path

import pytest
from shop import ERRANDS

from pytest_cdp.cdp.websocket import Socket

FAULT, SEEDS = os.environ["SOAK_FAULT"], json.loads(os.environ["SOAK_SEEDS"])
OUTPUT = Path("cdp-results").absolute()

sockets = weakref.WeakSet()
_made = Socket.connection_made
Socket.connection_made = lambda self, transport: (sockets.add(self), _made(self, transport))


def own_processes():
    """(pid, command line) of the browsers that this run started, and of their renderers."""
    command = ["ps", "-A", "-ww", "-o", "pid=,ppid=,pgid=,stat=,args="]
    rows = [
        line.split(None, 4) for line in subprocess.check_output(command, text=True).splitlines()
    ]
    rows = [row for row in rows if not row[3].startswith("Z")]
    browsers = [r[0] for r in rows if int(r[1]) == os.getpid() and "--remote-debugging" in r[4]]
    renderers = [r[0] for r in rows if r[2] in browsers and "--type=renderer" in r[4]]
    return {"browser": browsers, "renderer": renderers}


def strike(chance):
    """False if there is nothing to hit yet."""
    if FAULT == "output unwritable":
        # Permissions would not stop root.
        with suppress(FileNotFoundError):
            OUTPUT.rename(OUTPUT.with_name(f"results-{chance.random()}"))
        with suppress(OSError):
            OUTPUT.write_text("")
            return True
    elif FAULT == "socket cut":
        with suppress(IndexError, OSError, RuntimeError):
            chosen = chance.choice([each for each in sockets if not each._transport.is_closing()])
            chosen._transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
            return True
    else:
        who, what = FAULT.split()
        with suppress(IndexError, ProcessLookupError):
            pid = int(chance.choice(own_processes()[who]))
            os.kill(pid, signal.SIGKILL if what == "killed" else signal.SIGSTOP)
            return True
    return False


@pytest.fixture
def fault(seed, role):
    """It comes first, so the fault can hit the browser's start as well."""
    chance, hit = random.Random(seed), threading.Event()

    def lie_in_wait():
        hit.wait(chance.uniform(0, 0.9))
        while not hit.is_set():
            if strike(chance):
                with open("struck", "a") as log:
                    print(seed, file=log)
                hit.set()
            hit.wait(0.005)

    striker = threading.Thread(target=lie_in_wait, daemon=True)
    if role == "victim":
        striker.start()
    yield striker
    hit.set()
    if role == "victim":
        striker.join()
    if OUTPUT.is_file():
        OUTPUT.unlink()


@pytest.mark.parametrize("role", ["victim", "witness"])
@pytest.mark.parametrize("seed", SEEDS)
async def test_pair(fault, cdp_page, cdp_site, seed, role):
    """A victim goes on until it has been hit, and then once more."""
    errands = random.Random(seed)
    while True:
        last = not fault.is_alive()
        await errands.choice(ERRANDS[:3] + ERRANDS[4:])(cdp_page, cdp_site)
        await cdp_page.observe("done")
        if last:
            return
