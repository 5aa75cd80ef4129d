"""`webdate train topics`."""

from argparse import ArgumentParser, Namespace
from functools import reduce
from pathlib import Path

from webdate_spark.cli.options import names
from webdate_spark.errors import UsageError
from webdate_spark.settings import load_settings
from webdate_spark.topics.files import METHODS, save_scheme
from webdate_spark.topics.fitting import MAX_TEXTS, Tally
from webdate_spark.training.topics.table import LabelTable

_COLUMNS = ("label", "text", "html", "url")


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--table", type=Path, help="Parquet, CSV or TSV: a label, and a text, HTML or a URL")
    source.add_argument("--corpus", type=Path, help="rebuild the shipped schemes, as ndc and category in --output")
    parser.add_argument("--output", type=Path, required=True, help="the model's folder, for topics.schemes")
    parser.add_argument(
        "--method", choices=METHODS, default="linear", help="frequency and retrieval are the paper's methods 1 and 2"
    )
    for name in _COLUMNS:
        parser.add_argument(f"--{name}-column", default=name, metavar="NAME", help=f"by default, {name}")
    parser.add_argument("--labels", choices=("path", "ndc"), help="paths such as a/b/c (the default), or NDC numbers")
    parser.add_argument("--depth", type=int, default=0, help="levels to keep, all by default; for NDC, digits, 3")
    parser.add_argument("--separator", default="/", help="what stands between the levels of a path")
    parser.add_argument("--crawl", nargs="+", default=(), metavar="PATH", help="inputs of the job, to look URLs up in")
    parser.add_argument("--languages", type=names, metavar="ja,…", help="to answer for; by default, the texts' own")
    parser.add_argument("--max-texts", type=int, default=MAX_TEXTS, help="the linear method fits on a sample this big")
    parser.add_argument("--config", metavar="FILE.toml", help="the job's settings, which say what is junk")
    parser.add_argument("--vectors", type=Path, help="with --corpus: ja_ginza's vocab folder, to read its vectors anew")


def run(arguments: Namespace) -> int:
    if arguments.corpus:
        from webdate_spark.training.topics.shipped import rebuild

        rebuild(arguments.corpus, arguments.output, arguments.vectors)
    else:
        _fit_table(arguments)
    print(f"wrote {arguments.output}")
    return 0


def _fit_table(arguments: Namespace) -> None:
    if arguments.depth < 0:
        raise UsageError(f"--depth must be 0 or more, not {arguments.depth}")
    table = LabelTable(
        arguments.table,
        load_settings(arguments.config),
        **{f"{name}_column": getattr(arguments, f"{name}_column") for name in _COLUMNS},
        label_kind=arguments.labels,
        depth=arguments.depth,
        separator=arguments.separator,
        crawl=arguments.crawl,
        with_paper_text=arguments.method != "linear",
    )
    tally = Tally(arguments.method, arguments.max_texts)
    reduce(Tally.merge, tally.parts(table.examples()), tally)
    for cause, rows in table.left_out.most_common():
        print(f"left out {rows:,} rows: {cause}")
    scheme = tally.scheme(arguments.languages)
    languages = ", ".join(scheme.languages) or "any language"
    print(f"fitted {len(scheme.labels):,} classes to {tally.labels.total():,} texts, for pages in {languages}")
    save_scheme(scheme, arguments.output)
