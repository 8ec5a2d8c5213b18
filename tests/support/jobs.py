"""Jobs for a worker process, which has to import them by name."""

import os
import signal
import sys
import time


def hold(folder):
    """Write this process's id to `started`, and wait until `released` exists."""
    (folder / "starting").write_text(str(os.getpid()))
    (folder / "starting").rename(folder / "started")
    while not (folder / "released").exists():
        time.sleep(0.005)
    return "released"


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "survived"


def modules():
    return set(sys.modules)
