"""Run every benchmark, or those named. Each has a process of its own, so none colours another's figures."""

import subprocess
import sys
from pathlib import Path


def topics():
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [module.stem for module in modules if "\ndef main(" in module.read_text(encoding="utf-8")]


def main(chosen):
    if unknown := [topic for topic in chosen if topic not in topics()]:
        return f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(topics())}."
    failed = []
    for topic in chosen or topics():
        print(f"\n{topic}", flush=True)
        if subprocess.run([sys.executable, "-m", f"tests.bench.{topic}"], check=False).returncode:
            failed.append(topic)
    return f"Did not finish: {', '.join(failed)}." if failed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
