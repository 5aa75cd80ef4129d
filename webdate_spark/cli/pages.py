"""What `date` and `analyze` share: pages in, a JSON line for each out."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from webdate_spark import crawl
from webdate_spark.crawl import Failure, Item, Locator, Record, Unreadable
from webdate_spark.errors import UsageError
from webdate_spark.scan import Analyzer, as_page, failure_from
from webdate_spark.settings import Settings


def add_page_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="HTML, or any input of the job; - is standard input")
    parser.add_argument("--url", help="the address of a page that comes without one")
    parser.add_argument("--fetched-at", metavar="TIME", help="when such a page was fetched, as in 2024-05-01T09:00Z")
    parser.add_argument("--config", metavar="FILE.toml", help="the job's settings")


def print_pages(arguments: argparse.Namespace, settings: Settings, answer: Callable[[Record, Analyzer], Any]) -> int:
    """The exit status is 1 if any page failed."""
    try:
        fetched_at = crawl.fetch_time(arguments.fetched_at)
    except ValueError as error:
        raise UsageError(str(error)) from None
    analyzer = Analyzer(settings)
    lines = failures = 0
    for item in read_items(arguments.files, settings):
        if not isinstance(item, Failure) and item.kind != "html":
            continue
        assert isinstance(item, Record | Failure)
        item = item._replace(url=item.url or arguments.url, fetched_at=item.fetched_at or fetched_at)
        line: dict[str, Any] = {"input_file": item.locator and item.locator.input_file, "url": item.url}
        try:
            line |= answer(as_page(item), analyzer)._asdict()
            line["articles"] = line["articles"] and [article._asdict() for article in line["articles"]]
        except Exception as error:
            cause = failure_from(error)
            line["error"] = {"reason": cause["reason"], "detail": cause["detail"]}
            failures += 1
        lines += 1
        sys.stdout.buffer.write(json.dumps(line, ensure_ascii=False, default=_iso).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()
    if not lines:
        raise UsageError(f"there is no HTML page in {', '.join(arguments.files)}")
    return 1 if failures else 0


def read_items(files: list[str], settings: Settings) -> Iterator[Item]:
    # Listed first, so that a wrong name stops the command before it prints anything.
    listings = [None if name == "-" else crawl.list_inputs([name], settings) for name in files]
    for listing in listings:
        if listing is None:
            yield crawl.saved_page(sys.stdin.buffer.read(settings.limits.max_bytes + 1), settings.limits)
            continue
        for unit in listing.units:
            try:
                yield from crawl.read(unit, settings)
            except Unreadable as error:
                yield Failure("unreadable", str(error), locator=Locator(unit.uri, 0, unit.size))


def _iso(value: date) -> str:
    return value.isoformat()
