"""Time the shipped subject schemes beside htmldate's fast mode, and method 2 at the paper's size.

python benchmarks/topics.py CORPUS [--rounds N] [--documents N] [--json FILE]
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet as pq

# The mean length of the paper's pages.
DOCUMENT_CHARACTERS = 943
QUERIES = 200


def time_htmldate(corpus: Path, _: int) -> dict:
    from htmldate import find_date

    rows = pq.read_table(corpus / "dates_ja.parquet").to_pylist()
    started = time.process_time()
    for row in rows:
        find_date(row["html"], url=row["url"], original_date=True, extensive_search=False)
    return {"htmldate_fast_ms": 1000 * (time.process_time() - started) / len(rows)}


def time_shipped(corpus: Path, _: int) -> dict:
    """What the stage adds to a job, which parses each page and finds its language in any case."""
    from webdate_spark.page import Page
    from webdate_spark.settings import DEFAULTS

    started = time.process_time()
    from webdate_spark.topics import Subjects, page_text

    subjects = Subjects(DEFAULTS)
    load_seconds = time.process_time() - started
    texts, languages, seconds = [], [], 0.0
    for row in pq.read_table(corpus / "dates_ja.parquet").to_pylist():
        page = Page(row["html"], row["url"])
        languages.append(page.language)
        started = time.process_time()
        texts.append(page_text(page))
        seconds += time.process_time() - started
    started = time.process_time()
    subjects.columns(texts, languages)
    seconds += time.process_time() - started
    return {"shipped_ms": 1000 * seconds / len(texts), "load_seconds": load_seconds}


def time_retrieval(corpus: Path, documents: int) -> dict:
    """The corpus has fewer documents than the paper, so each is spliced from two real ones."""
    from webdate_spark.topics.fitting import fit

    tables = [pq.read_table(corpus / f"texts_{name}.parquet") for name in ("kyoto_wiki", "livedoor", "wikinews")]
    texts = [text for table in tables for text in table["text"].to_pylist() if len(text) > DOCUMENT_CHARACTERS]
    chance, half = random.Random(0), DOCUMENT_CHARACTERS // 2

    def document() -> str:
        return "".join(text[(at := chance.randrange(len(text) - half)) : at + half] for text in chance.sample(texts, 2))

    started = time.process_time()
    # The paper's directory has 383 second-level categories.
    scheme = fit(((document(), str(number % 383)) for number in range(documents)), "retrieval")
    fitted = time.process_time()
    scheme.rank([document() for _ in range(QUERIES)], 10)
    return {
        "retrieval_fit_seconds": fitted - started,
        "retrieval_query_ms": 1000 * (time.process_time() - fitted) / QUERIES,
        "retrieval_index_mb": (scheme.index.data.nbytes + scheme.index.indices.nbytes) / 1e6,
        "retrieval_peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        / (1e6 if sys.platform == "darwin" else 1e3),
    }


TIMERS = {timer.__name__: timer for timer in (time_htmldate, time_shipped, time_retrieval)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="the least time of this many runs counts")
    parser.add_argument("--documents", type=int, default=120_000, help="for method 2; 0 leaves it out")
    parser.add_argument("--json", type=Path)
    parser.add_argument("--child", choices=TIMERS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        print(json.dumps(TIMERS[arguments.child](arguments.corpus, arguments.documents)))
        return
    results: dict = {}
    for timer in ["time_htmldate", "time_shipped"] * arguments.rounds + ["time_retrieval"] * bool(arguments.documents):
        command = [sys.executable, *sys.argv, "--child", timer]
        for name, value in json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout).items():
            results[name] = min(value, results.get(name, value))
    from webdate_spark.models.files import SHIPPED

    results["share_of_htmldate_fast"] = results["shipped_ms"] / results["htmldate_fast_ms"]
    results["all_models_mb"] = sum(file.stat().st_size for file in SHIPPED.glob("*/*")) / 1e6
    for name, value in results.items():
        print(f"{name:24}{value:9.3f}")
    if arguments.json:
        arguments.json.write_text(json.dumps({f"topics.{name}": value for name, value in results.items()}, indent=1))


if __name__ == "__main__":
    main()
