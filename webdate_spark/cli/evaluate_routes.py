"""`webdate evaluate routes`"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from webdate_spark.cli.evaluate_dates import print_table
from webdate_spark.cli.options import names
from webdate_spark.errors import UsageError
from webdate_spark.settings import Settings, load_settings
from webdate_spark.settings.build import FilePath
from webdate_spark.spark.session import start_session
from webdate_spark.training.dates.routes import Figures, Trials
from webdate_spark.training.dates.routes_model import save_unacquainted_model
from webdate_spark.training.folds import UNREAD_FOLD, fold_of

TRIALS = {
    "feeds": "Articles of whole sites: each page alone, then with feeds, by route",
    "no_feeds": "With feeds and sitemaps removed",
    "short_feeds": "With each feed cut to its three newest entries: the other articles",
    "nights": "Spread over three nights: as written each night, and the best row for each URL",
    "agreement": "The job beside estimate(); and the pages that site evidence gains, less those that it loses",
    "splitting": "Pages with many articles",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--corpus", type=Path, required=True, help="the project's corpus")
    add("--only", type=names, default=tuple(TRIALS), metavar="TRIAL,…", help=f"some of {', '.join(TRIALS)}")
    add("--model", help='use this folder\'s model, or "shipped"; without it, fit one to none of the scored sites')
    add("--config", help="settings, for templates and limits")
    add("--wrong", type=int, default=0, metavar="N", help="how many wrong pages to list for each trial")
    add("--json", type=Path, help="also write the figures to this file")


def run(arguments: argparse.Namespace) -> int:
    if unknown := set(arguments.only) - set(TRIALS):
        raise UsageError(f"there is no trial {min(unknown)}; choose from {', '.join(TRIALS)}")
    figures: Figures = {}
    if through_job := [name for name in arguments.only if name != "splitting"]:
        with TemporaryDirectory() as scratch:
            settings = _settings(arguments, Path(scratch, "model"))
            with start_session() as spark:
                trials = Trials(arguments.corpus, settings, spark, Path(scratch))
                for name in through_job:
                    figures |= (table := getattr(trials, name)())
                    print_table(TRIALS[name], table)
        _print_wrong(trials, arguments.wrong)
    if "splitting" in arguments.only:
        from webdate_spark.training.dates.splitting import evaluate_splitting

        figures["splitting"] = evaluate_splitting(arguments.corpus)
        print_table(TRIALS["splitting"], {name: {"figure": value} for name, value in figures["splitting"].items()})
    if arguments.json:
        flat = {f"routes.{row}.{name}": value for row in figures for name, value in figures[row].items()}
        arguments.json.write_text(json.dumps(flat, indent=1))
    return 0


def _settings(arguments: argparse.Namespace, new_model: Path) -> Settings:
    settings = load_settings(arguments.config)
    if arguments.model == "shipped":
        return settings
    if not arguments.model:
        save_unacquainted_model(arguments.corpus, new_model)
    return replace(
        settings, dates=replace(settings.dates, model=FilePath(str(Path(arguments.model or new_model).resolve())))
    )


def _print_wrong(trials: Trials, most: int) -> None:
    for name, wrong in trials.wrong.items():
        if readable := [(row, answer) for row, answer in wrong if fold_of(row["site"]) != UNREAD_FOLD][:most]:
            print(f"\nWrong in {name}, outside the fifth fold: label, answer, source, URL, evidence")
        for row, answer in readable:
            print(row["published"], answer.get("published"), answer.get("source"), row["url"], answer.get("evidence"))
