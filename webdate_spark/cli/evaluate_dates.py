"""`webdate evaluate dates`"""

import argparse
import json
from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from webdate_spark.dates.loading import DateModel, load_date_model
from webdate_spark.errors import UsageError
from webdate_spark.settings import load_settings
from webdate_spark.settings.dates import DateMethod, DateSettings
from webdate_spark.training.dates.corpus import corpus_pages, japanese_dated_pages
from webdate_spark.training.dates.crossval import TrainingSet, fold_models
from webdate_spark.training.dates.examples import LabelledPage
from webdate_spark.training.dates.labels import labelled_pages
from webdate_spark.training.dates.paper_tables import paper_tables
from webdate_spark.training.dates.scoring import Outcome, figures_of, outcomes_of
from webdate_spark.training.folds import FOLDS, UNREAD_FOLD, fold_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--labels", type=Path, help="Parquet, CSV or TSV with url, published, and html or file")
    source.add_argument("--corpus", type=Path, help="the project's corpus")
    parser.add_argument("--model", help='score this folder\'s model, or "shipped"; without it, cross-validate by site')
    parser.add_argument("--method", choices=get_args(DateMethod), default="default")
    parser.add_argument(
        "--from-scratch", action="store_true", help="with --labels: do not start from the shipped model"
    )
    parser.add_argument("--config", help="settings, for templates and limits")
    parser.add_argument("--wrong", type=int, default=20, metavar="N", help="how many wrong pages to list (20)")
    parser.add_argument("--json", type=Path, help="also write the figures to this file")


def run(arguments: argparse.Namespace) -> int:
    pages = list(corpus_pages(arguments.corpus) if arguments.corpus else labelled_pages(arguments.labels))
    if not pages:
        raise UsageError("there are no labelled pages to score")
    outcomes = outcomes_of(
        [page for page in pages if page.sets], _models(arguments, pages), load_settings(arguments.config)
    )
    by_set = {}
    for name in dict.fromkeys(name for page in pages for name in page.sets):
        of_set = [outcome for outcome in outcomes if name in outcome.page.sets]
        by_set[name] = figures_of(of_set)
        if arguments.corpus:
            by_set[f"{name}.fifth_fold"] = figures_of([o for o in of_set if fold_of(o.page.site) == UNREAD_FOLD])
    tables = {"dates": by_set}
    print_table(f"Model {arguments.model}" if arguments.model else "Cross-validated by site", by_set)
    try:
        tables["table_2"], tables["table_3"] = paper_tables(
            japanese_dated_pages(arguments.corpus) if arguments.corpus else pages
        )
        print_table("The paper's table 2: date expressions, by its feature sets", tables["table_2"])
        print_table("The paper's table 3: pages", tables["table_3"])
    except UsageError as error:
        print(f"\nNo tables 2 and 3: {error}")
    _print_wrong(outcomes, arguments.wrong, hide_unread=bool(arguments.corpus))
    if arguments.json:
        flat = {
            f"{t}.{row}.{name}": value for t in tables for row in tables[t] for name, value in tables[t][row].items()
        }
        arguments.json.write_text(json.dumps(flat, indent=1))
    return 0


def _models(arguments: argparse.Namespace, pages: list[LabelledPage]) -> list[DateModel]:
    if arguments.model:
        folder = None if arguments.model == "shipped" else arguments.model
        return [load_date_model(DateSettings(arguments.method, folder))] * FOLDS
    paper = arguments.method != "default"
    if arguments.corpus:
        return (
            TrainingSet(japanese_dated_pages(arguments.corpus), paper).fold_models(arguments.method)
            if paper
            else fold_models(arguments.corpus)
        )
    return TrainingSet(pages, paper, adjust=not arguments.from_scratch).fold_models(arguments.method)


def print_table(title: str, rows: Mapping[str, Mapping[str, float]]) -> None:
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    width = max(map(len, rows))
    print(f"\n{title}\n{'':{width}}  " + "  ".join(columns))
    for label, row in rows.items():
        cells = (
            "" if name not in row else f"{row[name]:.{0 if isinstance(row[name], int) else 3}f}" for name in columns
        )
        print(
            f"{label:{width}}  " + "  ".join(cell.rjust(len(name)) for cell, name in zip(cells, columns, strict=True))
        )


def _print_wrong(outcomes: list[Outcome], most: int, hide_unread: bool) -> None:
    wrong = [o for o in outcomes if not o.right and not (hide_unread and fold_of(o.page.site) == UNREAD_FOLD)]
    print(f"\nWrong pages ({min(most, len(wrong))} of {len(wrong)}): label, answer, URL, evidence")
    for page, dated, _ in wrong[:most]:
        print(f"{page.published or 'none':10}  {dated.published or 'none'!s:10}  {page.url}  {dated.evidence or ''}")
