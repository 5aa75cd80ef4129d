"""Fail if a held-out figure has fallen below its floor in floors.toml.

python benchmarks/floors.py CORPUS
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CHECKS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())


def shortfalls(subject: str, corpus: str) -> list[str]:
    check = CHECKS[subject]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "figures.json"
        command = ["evaluate", subject, "--corpus", corpus, "--json", str(path), *check.get("flags", [])]
        subprocess.run([Path(sys.executable).with_name("webdate"), *command], check=True, stdout=subprocess.DEVNULL)
        figures = json.loads(path.read_text())
    faults = []
    for bound, sign in (("at_least", 1), ("at_most", -1)):
        for name, limit in check.get(bound, {}).items():
            line = f"{subject}: {name} is {figures[name]:.3f}, and must be {bound.replace('_', ' ')} {limit}"
            print(line, flush=True)
            if not sign * figures[name] >= sign * limit:
                faults.append(line)
    return faults


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        failed = [
            line for lines in pool.map(lambda subject: shortfalls(subject, sys.argv[1]), CHECKS) for line in lines
        ]
    sys.exit("\nAccuracy has dropped:\n" + "\n".join(failed) if failed else 0)
