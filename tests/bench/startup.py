"""How soon `freecell-race --help` answers, beside a Python that only imports Typer."""

import subprocess
import sys
import time
from pathlib import Path

from tests.bench.report import ratio


def seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    ours, theirs = (
        (Path(sys.executable).with_name("freecell-race"), "--help"),
        (sys.executable, "-c", "import typer"),
    )
    ratio("--help over importing Typer", [(seconds(*ours), seconds(*theirs)) for _ in range(21)], 3)


if __name__ == "__main__":
    main()
