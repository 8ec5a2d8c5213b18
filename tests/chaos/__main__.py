"""`make chaos`: race through crashes and outages, then check that nothing was lost or doubled."""

import argparse
import asyncio
import sys
import tempfile
from dataclasses import fields
from pathlib import Path

from tests.chaos.storm import Plan, run
from tests.support import loopback
from tests.support.redis_servers import program


def main():
    parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=__doc__)
    for field in fields(Plan):
        kind = {"action": argparse.BooleanOptionalAction} if field.type is bool else {"type": int}
        parser.add_argument(f"--{field.name.replace('_', '-')}", default=field.default, **kind)
    plan = Plan(**vars(parser.parse_args()))
    print(plan, flush=True)
    program()
    loopback.guard()
    loopback.guard_children()
    with tempfile.TemporaryDirectory() as folder:
        faults, counts = asyncio.run(run(plan, Path(folder)))
    print(*faults, ", ".join(f"{count:,} {what}" for what, count in counts.items()), sep="\n")
    print(f"{len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
