"""`webdate train dates`"""

import argparse
from pathlib import Path
from typing import get_args

from webdate_spark.dates.loading import KIND, shipped_name
from webdate_spark.dates.paper import FEATURE_SETS
from webdate_spark.models.files import save_model
from webdate_spark.settings import load_settings
from webdate_spark.settings.dates import DateMethod
from webdate_spark.training.dates.corpus import corpus_pages, japanese_dated_pages
from webdate_spark.training.dates.crossval import TrainingSet
from webdate_spark.training.dates.feed_labels import feed_labelled_pages
from webdate_spark.training.dates.labels import labelled_pages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--labels", type=Path, help="Parquet, CSV or TSV with url, published, and html or file")
    source.add_argument("--from-feeds", nargs="+", metavar="PATH", help="a crawl, whose own feeds give the labels")
    source.add_argument("--corpus", type=Path, help="the project's corpus: rebuilds every shipped date model")
    parser.add_argument("--output", type=Path, required=True, help="the model's folder; with --corpus, their parent")
    parser.add_argument("--method", choices=get_args(DateMethod), default="default")
    parser.add_argument("--from-scratch", action="store_true", help="do not start from the shipped model")
    parser.add_argument("--config", help="settings for reading the crawl")


def run(arguments: argparse.Namespace) -> int:
    if arguments.corpus:
        _rebuild_shipped(arguments.corpus, arguments.output)
        return 0
    if arguments.labels:
        pages = labelled_pages(arguments.labels)
    else:
        pages = feed_labelled_pages(arguments.from_feeds, load_settings(arguments.config))
    training = TrainingSet(pages, paper=arguments.method != "default", adjust=not arguments.from_scratch)
    save_model(arguments.output, KIND, training.fit(arguments.method).body)
    sites = len({example.site for example in training.examples})
    print(
        f"Fitted {arguments.method} to {training.pages:,} pages of {sites:,} sites; {training.unreadable} unreadable."
    )
    print(f'Use it with these settings:\n[dates]\nmodel = "{arguments.output.resolve()}"')
    return 0


def _rebuild_shipped(corpus: Path, parent: Path) -> None:
    save_model(parent / shipped_name("default"), KIND, TrainingSet(corpus_pages(corpus)).fit().body)
    training = TrainingSet(japanese_dated_pages(corpus), paper=True)
    for method in FEATURE_SETS:
        save_model(parent / shipped_name(method), KIND, training.fit(method).body)
    print(f"Wrote the date models to {parent}")
