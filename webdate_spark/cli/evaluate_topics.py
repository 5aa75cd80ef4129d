"""`webdate evaluate topics`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from webdate_spark.cli.options import names
from webdate_spark.errors import UsageError
from webdate_spark.training.topics.corpus import texts
from webdate_spark.training.topics.evaluate import PAPER_METHODS, Figure, cross_validated, ndc_figures

_SETS = ("ndc", "wikinews", "livedoor")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--corpus", type=Path, required=True, help="the folder of labelled titles, pages and texts")
    parser.add_argument("--json", type=Path, help="also write the figures to this file")
    parser.add_argument("--sets", type=names, default=_SETS, metavar=",".join(_SETS), help="all by default")
    parser.add_argument("--quick", action="store_true", help="only the default method, on test titles and fifth folds")


def run(arguments: Namespace) -> int:
    if unknown := set(arguments.sets) - set(_SETS):
        raise UsageError(f"there is no set {min(unknown)}; choose from {', '.join(_SETS)}")
    print(f"{'experiment':28}{'method':12}{'texts':>6}{'top 1':>8}{'top 10':>8}")
    flat: dict[str, float] = {}
    for experiment, method, count, top1, top10, commonest in _figures(arguments):
        last = f"  fall into {commonest}" if top10 is None else f"{top10:8.3f}"
        print(f"{experiment:28}{method:12}{count:6}{top1:8.3f}{last}", flush=True)
        values = {"share": top1} if top10 is None else {"top1": top1, "top10": top10}
        flat |= {f"topics.{experiment}.{method}.{name}": value for name, value in values.items()}
    if arguments.json:
        arguments.json.write_text(json.dumps(flat, indent=1) + "\n", encoding="utf-8")
    return 0


def _figures(arguments: Namespace) -> Iterator[Figure]:
    for name in arguments.sets:
        if name == "ndc":
            yield from ndc_figures(arguments.corpus, arguments.quick)
            continue
        examples = texts(arguments.corpus, name)
        for method in ("linear",) if arguments.quick else (*PAPER_METHODS, "linear"):
            yield from cross_validated(name, examples, method, arguments.quick)
