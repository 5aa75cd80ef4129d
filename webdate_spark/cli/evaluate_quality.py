"""`webdate evaluate quality`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from webdate_spark.training.quality.evaluate import group_figures, marked_articles, page_figures


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--corpus", type=Path, required=True, help="the folder of labelled pages")
    parser.add_argument("--json", type=Path, help="also write the figures to this file")
    parser.add_argument("--no-groups", action="store_true", help="leave out page groups, which need Spark")
    parser.add_argument("--nights", action="store_true", help="also spread the grouped pages over three nights")
    parser.add_argument("--list-marked", action="store_true", help="list the date sets' pages that are marked as junk")


def run(arguments: Namespace) -> int:
    figures = page_figures(arguments.corpus)
    article_figures, marked = marked_articles(arguments.corpus)
    figures += article_figures
    if not arguments.no_groups:
        from webdate_spark.spark.session import start_session

        figures += group_figures(arguments.corpus, start_session(), arguments.nights)
    print(f"{'':44}{'pages':>6}{'all folds':>11}{'fifth fold':>12}")
    for name, pages, *values in figures:
        whole, fifth = ("-" if value is None else f"{value:.3f}" for value in values)
        print(f"{name:44}{pages:6}{whole:>11}{fifth:>12}")
    for row in marked if arguments.list_marked else ():
        print(f"{row['junk']:19}{row['url']}")
    if arguments.json:
        flat = {f"quality.{figure.name}": figure.value for figure in figures if figure.value is not None}
        arguments.json.write_text(json.dumps(flat, indent=1) + "\n", encoding="utf-8")
    return 0
