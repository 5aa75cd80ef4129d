"""`webdate explain FILE`: why a page got its date."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from webdate_spark import crawl
from webdate_spark.cli.pages import read_items
from webdate_spark.crawl import Failure, Record
from webdate_spark.errors import PageError, UsageError
from webdate_spark.report.explain import explain
from webdate_spark.report.explain_output import as_html, as_text
from webdate_spark.scan import Analyzer, as_page
from webdate_spark.settings import Settings, load_settings
from webdate_spark.urls import normalize_url

_HTML_SUFFIXES = (".html", ".htm")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="HTML, or any input of the job; - is standard input")
    parser.add_argument("--url", help="the address of a saved page, or which page of a crawl file; default: its first")
    parser.add_argument("--fetched-at", metavar="TIME", help="for a page without one, as in 2024-05-01T09:00Z")
    parser.add_argument("--config", metavar="FILE.toml", help="the job's settings")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--format", choices=("html", "text"), help="default: html for an output named *.html, else text"
    )


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    if output and output.exists() and Path(arguments.file).exists() and output.samefile(arguments.file):
        raise UsageError(f"the output {output} is the page itself")
    analyzer = Analyzer(replace(load_settings(arguments.config), stages=("dates",)))
    assert analyzer.finder
    try:
        explanation = explain(analyzer.parse(_record(arguments, analyzer.settings)), analyzer.finder)
    except PageError as error:
        raise UsageError(f"cannot date {arguments.file}: {error.reason}: {error.detail}") from None
    is_html = arguments.format == "html" or (
        not arguments.format and output and output.suffix.lower() in _HTML_SUFFIXES
    )
    content = (as_html if is_html else as_text)(explanation).encode(errors="replace")
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return 0
    try:
        output.write_bytes(content)
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
    print(output)
    return 0


def _record(arguments: argparse.Namespace, settings: Settings) -> Record:
    try:
        fetched_at = crawl.fetch_time(arguments.fetched_at)
    except ValueError as error:
        raise UsageError(str(error)) from None
    failure = None
    for item in read_items([arguments.file], settings):
        if not isinstance(item, Record | Failure):
            continue
        if arguments.url and item.url and normalize_url(item.url) != normalize_url(arguments.url):
            continue
        if isinstance(item, Failure):
            failure = failure or item
        elif item.kind == "html":
            return item._replace(url=item.url or arguments.url, fetched_at=item.fetched_at or fetched_at)
    if failure:
        return as_page(failure)
    raise UsageError(f"there is no HTML page {f'for {arguments.url} ' if arguments.url else ''}in {arguments.file}")
