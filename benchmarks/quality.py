"""The quality stage's cost: a page beside htmldate's fast mode, and the grouping of one generated site.

python benchmarks/quality.py [--corpus DIR] [--site-pages N...] [--json FILE]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webdate_spark.page import Page
from webdate_spark.quality import Judge
from webdate_spark.settings import DEFAULTS

SETS = ("dates_world", "dates_ja")
# Each tool runs over this many pages in turn, so both meet the same load and neither finds its caches cold.
TURN = 20
SITE = "https://large.example"
WORK_PAGES = 25
# The same small heap at every size: grouping must spill to disk rather than hold the site.
HEAP = "1g"


def page_costs(table: Path) -> dict[str, float]:
    """CPU ms a page. Parsing, the flat text and the language are there whatever the stages, and are timed apart."""
    from htmldate import find_date

    judge = Judge()

    def parsed(row):
        page = Page(row["html"], row["url"])
        return page, page.site, page.language

    rows = pq.read_table(table, columns=["url", "html"]).to_pylist()
    seconds = dict.fromkeys(("parsing", "quality", "htmldate_fast"), 0.0)
    for start in range(-TURN, len(rows), TURN):
        # The first turn is a warm-up.
        scale = start >= 0
        turn = rows[max(start, 0) :][:TURN]
        for row in turn:
            before = time.process_time()
            page, *_ = parsed(row)
            between = time.process_time()
            judge.judge(page)
            judge.signature(page)
            seconds["quality"] += scale * (time.process_time() - between)
            seconds["parsing"] += scale * (between - before)
            del page
        before = time.process_time()
        for row in turn:
            find_date(row["html"], url=row["url"], original_date=True, extensive_search=False)
        seconds["htmldate_fast"] += scale * (time.process_time() - before)
    costs = {f"{name}_ms": 1000 * total / len(rows) for name, total in seconds.items()}
    return costs | {"share_of_htmldate": seconds["quality"] / seconds["htmldate_fast"]}


def two_works() -> list[dict]:
    """A work with an index in a folder of its own, and a chain of next and previous links in the site's root."""
    from webdate_spark.training.quality.examples import staged_row

    prose = "<p>灯台守は毎朝、岬の先まで歩いて海の色を確かめた。その日の記録は帳面に残された。</p>" * 8
    chapters = "".join(f"<li><a href='{n}.html'>第{n}章</a>" for n in range(1, WORK_PAGES))
    pages = {"/work/index.html": ("/work/index.html", f"<title>岬の記録 目次</title><ol>{chapters}</ol>")}
    for n in range(1, WORK_PAGES):
        pages[f"/work/{n}.html"] = ("/work/index.html", f"<title>岬の記録 第{n}章</title>{prose}<a href='./'>目次</a>")
    for n in range(WORK_PAGES):
        pager = f"<a href='tale{n - 1}.html'>前へ</a>" * (n > 0)
        pager += f"<a href='tale{n + 1}.html'>次へ</a>" * (n + 1 < WORK_PAGES)
        pages[f"/tale{n}.html"] = ("/tale0.html", f"<title>灯台の話</title>{prose}{pager}")
    judge = Judge()
    return [
        staged_row(judge, SITE + path, f"{html}<a href='/'>ホーム</a>", truth=SITE + top)
        for path, (top, html) in pages.items()
    ]


def write_site(folder: Path, pages: int) -> None:
    """Copies of `two_works` with keys of their own. All link to the home page, and half lie in its folder."""
    from webdate_spark.spark.groups_trial import STAGED
    from webdate_spark.training.quality.examples import staged_row

    schema = STAGED.append(pa.field("truth", pa.string()))
    home = staged_row(Judge(), f"{SITE}/", "<title>ホーム</title><p>岬と灯台の話を集めています。", truth=f"{SITE}/")
    pq.write_table(pa.Table.from_pylist([home], schema), folder / "home.parquet")
    model = pa.Table.from_pylist(two_works(), schema)
    shared = [home["signature"][name] for name in ("key", "folder", "shelf")]

    def salted(keys, salts):
        if pa.types.is_list(keys.type):
            own = salted(keys.flatten(), salts.take(keys.value_parent_indices()))
            return pa.ListArray.from_arrays(keys.offsets, own)
        return pc.if_else(pc.is_in(keys, pa.array(shared)), keys, pc.bit_wise_xor(keys, salts))

    for start in range(0, pages, 50_000):
        copies, places = np.divmod(np.arange(start, min(start + 50_000, pages)), len(model))
        table = model.take(places)
        salts = pa.array(copies * 0x1E3779B97F4A7C15)
        signature = table["signature"].combine_chunks()
        fields = dict(zip(signature.type.names, signature.flatten(), strict=True))
        for name in ("key", "folder", "shelf", "links", "up_links", "previous", "next", "stem", "series"):
            fields[name] = salted(fields[name], salts)
        columns = dict(zip(table.column_names, table.columns, strict=True))
        columns["signature"] = pa.StructArray.from_arrays(list(fields.values()), list(fields))
        for name in ("page_id", "url", "truth"):
            paths = pc.utf8_slice_codeunits(table[name], len(SITE) + 1)
            columns[name] = pc.binary_join_element_wise(f"{SITE}/", pa.array(copies).cast(pa.string()), paths, "")
        pq.write_table(pa.table(columns), folder / f"{start}.parquet")


def group_site(folder: Path, pages: int) -> dict[str, float]:
    """Runs in a fresh process. The time is that of grouping and of writing the groups and the state."""
    from webdate_spark.spark.groups import group_pages
    from webdate_spark.spark.session import start_session
    from webdate_spark.spark.tuning import sql_settings

    spark = start_session("local[2]", {"spark.driver.memory": HEAP})
    nbytes = sum(pq.read_table(file).nbytes for file in (folder / "site").iterdir())
    for name, value in sql_settings(spark, nbytes).items():
        spark.conf.set(name, value)
    staged = spark.read.parquet(str(folder / "site"))
    cpu: dict[int, float] = {}
    memory = {"java": 0, "python": 0}

    def sample() -> float:
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                cpu[child.pid] = sum(child.cpu_times()[:2])
                # A child that the JVM has only just forked has another name, and the JVM's memory.
                for kind in filter(child.name().startswith, memory):
                    memory[kind] = max(memory[kind], child.memory_info().rss)
        return sum(cpu.values())

    def work() -> None:
        result = group_pages(staged, {}, DEFAULTS, date(2025, 1, 1))
        for name, table in {"groups": result.columns, **result.state}.items():
            table.write.parquet(str(folder / name))

    before = sample()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(work)
        while not running.done():
            time.sleep(0.2)
            sample()
        running.result()
    seconds = sample() - before
    jobs = len(spark.sparkContext.statusTracker().getJobIdsForGroup())
    spark.stop()
    given = pq.read_table(folder / "groups").join(
        pq.read_table(folder / "site", columns=["page_id", "truth"]), "page_id"
    )
    return {
        "cpu_seconds": seconds,
        "spark_jobs": jobs,
        "jvm_mb": memory["java"] / 1e6,
        "worker_mb": memory["python"] / 1e6,
        "right_top": pc.sum(pc.equal(given["group_top"], given["truth"])).as_py() / (pages + 1),
    }


def site_costs(pages: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "site").mkdir()
        write_site(Path(folder, "site"), pages)
        command = [sys.executable, __file__, "--child", folder, "--site-pages", str(pages)]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="time the per-page part on its date sets")
    parser.add_argument("--site-pages", type=int, nargs="*", default=[100_000, 1_000_000], help="the site's sizes")
    parser.add_argument("--json", type=Path)
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        print(json.dumps(group_site(arguments.child, arguments.site_pages[0])))
        return
    results = {name: page_costs(arguments.corpus / f"{name}.parquet") for name in SETS if arguments.corpus}
    results |= {f"site_of_{pages}": site_costs(pages) for pages in arguments.site_pages}
    for name, figures in results.items():
        print(f"{name:16}", "  ".join(f"{figure} {value:.4g}" for figure, value in figures.items()))
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
