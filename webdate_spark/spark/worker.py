"""What a task does with its files or rows, under the guard."""

import gc
from collections.abc import Iterator
from functools import partial
from typing import Self

from webdate_spark import crawl
from webdate_spark.crawl import Failure, Item, Locator, Record, Skipped, Unit, Unreadable
from webdate_spark.scan import Analyzer, Row, Scanner, failure
from webdate_spark.spark.guard import Died, Isolated, Producer, paced
from webdate_spark.store.ledger import Work
from webdate_spark.store.staged import as_crawled, page_id

# Storage may be slow through no fault of the file.
_LEAST_READ_SECONDS = 600
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class Worker:
    """`careful` runs reading and scanning in child processes."""

    def __init__(self, scanner: Scanner | Analyzer, careful: bool) -> None:
        settings = scanner.settings
        self._seconds = settings.run.max_page_seconds
        self._scan: Producer = partial(paced, partial(_scanned, scanner), self._seconds)
        self._read: Producer = partial(
            paced, partial(crawl.read, settings=settings), max(self._seconds, _LEAST_READ_SECONDS)
        )
        if careful:
            self._scan, self._read = Isolated(self._scan), Isolated(self._read)

    def __enter__(self) -> Self:
        # Pages make many short-lived objects and few cycles.
        self._collection = gc.get_threshold()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        return self

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(*self._collection)
        for producer in (self._scan, self._read):
            if isinstance(producer, Isolated):
                producer.close()

    def rows(self, work: Work) -> Iterator[Row]:
        """A row for each record of the unit. Raises Unreadable."""
        # A file that was replaced has other pages at the same places.
        revision = (work.revision,) if work.revision else ()
        for number, item in enumerate(self._items(work.unit)):
            if work.held and any(start <= number < stop for start, stop in work.held):
                yield {"kind": "held"}
                continue
            row = self.staged_row(item)
            if row["kind"] == "page":
                row["page_id"] = page_id(row["input_file"], row["record_offset"], *revision)
            yield row

    def staged_row(self, item: Item) -> Row:
        if isinstance(item, Skipped):
            return {"kind": "skipped", "reason": item.kind}
        if isinstance(item, Failure):
            return as_crawled(item) | failure(item.reason, item.detail) | {"may_be_cut": item.reason != "max_bytes"}
        row = self.scan(item)
        if row["kind"] == "language":
            return {"kind": "skipped", "reason": "language"}
        return as_crawled(item) | row | {"html_bytes": len(item.body)}

    def scan(self, record: Record, last_try: bool = False) -> Row:
        try:
            [row] = self._scan(record)
        except Died as death:
            if death.overdue:
                return failure("max_page_seconds", f"the page took more than {self._seconds:g} seconds")
            if death.killed and not last_try:
                return self.scan(record, last_try=True)
            return failure("crash", f"the page ended its process with {death}")
        return dict(row)

    def _items(self, unit: Unit) -> Iterator[Item]:
        end = 0
        try:
            for item in self._read(unit):
                if not isinstance(item, Skipped) and item.locator:
                    end = item.locator.offset + item.locator.length
                yield item
        except Died as death:
            if death.overdue or death.killed:
                raise Unreadable(f"reading {unit.uri} was ended by {death}") from None
            detail = f"the rest of the file ended its reader with {death}"
            yield Failure("crash", detail, locator=Locator(unit.uri, end, max(unit.size - end, 0)))


def _scanned(scanner: Scanner | Analyzer, record: Record) -> Iterator[Row]:
    yield scanner.row(record)
