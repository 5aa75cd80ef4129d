"""Time and score `estimate()` beside its peers, from raw bytes, each in a fresh process.

python benchmarks/estimate.py CORPUS [--rounds N] [--json FILE]
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.parquet as pq

SETS = ("dates_world", "dates_ja")
# Each defines `date(html, url)`. Peers get the options that ask for the first publication.
TOOLS = {
    "webdate-spark": "from webdate_spark import estimate\ndef date(html, url): return estimate(html, url).published",
    "htmldate extensive": "from htmldate import find_date\n"
    "def date(html, url): return find_date(html, url=url, original_date=True)",
    "htmldate fast": "from htmldate import find_date\n"
    "def date(html, url): return find_date(html, url=url, original_date=True, extensive_search=False)",
    # Its finder takes text only, so it gets the same decoder as ours.
    "turbohtml": "from bs4.dammit import UnicodeDammit\nfrom turbohtml.extract import DateExtraction, dates\n"
    "options = DateExtraction(original=True)\n"
    "def date(html, url):\n"
    "    found = dates(UnicodeDammit(html, is_html=True).unicode_markup, options)\n"
    "    return found and found.date",
}
FIRST_PAGE = "<html lang='ja'><title>お知らせ</title><h1>お知らせ</h1><p>2021年3月9日 公開</p></html>".encode()
# On this one, htmldate never has to load its date parser.
STAMPED_PAGE = FIRST_PAGE.replace(b"<title>", b"<meta name='date' content='2021-03-09'><title>")


def run_tool(tool: str, table: Path) -> dict:
    """Runs in the fresh process."""
    rows = pq.read_table(table).to_pylist()
    scope: dict = {}
    exec(TOOLS[tool], scope)
    scope["date"](FIRST_PAGE, None)
    started = time.process_time()
    answers = [scope["date"](row["html"], row["url"]) for row in rows]
    seconds = time.process_time() - started
    right = [(str(answer) if answer else None) == row["published"] for answer, row in zip(answers, rows, strict=True)]
    subsets = {
        "all": [True] * len(rows),
        "htmldate_eval": [row.get("htmldate_eval") for row in rows],
        "paper_like": [row["published"] and row.get("genre", "news") not in ("news", "blog") for row in rows],
    }
    accuracy = {
        name: sum(mark for mark, member in zip(right, members, strict=True) if member) / sum(map(bool, members))
        for name, members in subsets.items()
        if any(members)
    }
    return {"ms": 1000 * seconds / len(rows), "accuracy": accuracy}


def child_seconds(command: list[str], stdin: bytes = b"") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=stdin, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first_answers(html: bytes, rounds: int) -> dict[str, float]:
    scripts = Path(sys.executable).parent
    with tempfile.NamedTemporaryFile(suffix=".html") as page:
        Path(page.name).write_bytes(html)
        commands = {
            **{tool: [sys.executable, "-c", f"{code}\ndate({html!r}, None)"] for tool, code in TOOLS.items()},
            "webdate command": [str(scripts / "webdate"), page.name],
            "htmldate command": [str(scripts / "htmldate"), "--original"],
        }
        times = [{name: child_seconds(command, html) for name, command in commands.items()} for _ in range(rounds)]
    return {name: min(timed[name] for timed in times) for name in commands}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=5, help="the least time of this many runs counts")
    parser.add_argument("--json", type=Path)
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        print(json.dumps(run_tool(arguments.child, arguments.corpus)))
        return
    results: dict = {}
    for name in SETS:
        runs: dict = {tool: [] for tool in TOOLS}
        for _ in range(arguments.rounds):
            for tool in TOOLS:
                command = [sys.executable, __file__, str(arguments.corpus / f"{name}.parquet"), "--child", tool]
                runs[tool].append(json.loads(subprocess.run(command, check=True, capture_output=True).stdout))
        results[name] = {tool: min(runs[tool], key=lambda run: run["ms"]) for tool in TOOLS}
        ours = results[name]["webdate-spark"]["ms"]
        print(f"\n{name}: CPU ms a page, our speed as a multiple of its, accuracy")
        for tool, run in results[name].items():
            accuracy = "  ".join(f"{subset} {value:.3f}" for subset, value in run["accuracy"].items())
            # The shipped model was fitted to these pages.
            note = "see `make evaluate`" if tool == "webdate-spark" else accuracy
            print(f"  {tool:19} {run['ms']:6.2f} {run['ms'] / ours:6.2f}x  {note}")
    plain, stamped = (first_answers(html, arguments.rounds) for html in (FIRST_PAGE, STAMPED_PAGE))
    print("\nFirst answer in CPU seconds, start and import included: a date in the text, a date in metadata")
    for name, seconds in plain.items():
        print(f"  {name:19} {seconds:6.3f} {stamped[name]:6.3f}")
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
