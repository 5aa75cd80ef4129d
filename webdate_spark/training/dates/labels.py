"""A user's table of labelled pages."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from webdate_spark.crawl import fetch_time
from webdate_spark.dates.grammar import read_value
from webdate_spark.errors import UsageError
from webdate_spark.training.dates.examples import UNKNOWN, LabelledPage
from webdate_spark.training.tables import read_rows
from webdate_spark.urls import site_of

SET_NAME = "labels"

_NO_DATE = ("", "null", "none", "nan", "n/a", "na", "-", "なし")


def labelled_pages(table: Path) -> Iterator[LabelledPage]:
    """Columns: `url`, `published`, and `html` or `file`; optionally `modified`, `fetched_at` and `site`."""
    for number, row in enumerate(read_rows(table, "url", "published"), 1):
        try:
            yield LabelledPage(
                row["url"],
                str(row.get("site") or site_of(row["url"]) or f"row {number}"),
                _html(row, table.parent),
                _day(row["published"]),
                _day(row["modified"]) if "modified" in row else UNKNOWN,
                fetch_time(row.get("fetched_at")),
                sets=(SET_NAME,),
            )
        except (ValueError, OSError) as error:
            raise UsageError(f"{table}, row {number}: {error}") from None


def _html(row: dict[str, Any], folder: Path) -> bytes | str:
    if row.get("file") and not row.get("html"):
        return (folder / str(row["file"]).replace("\\", "/")).read_bytes()
    if not isinstance(row.get("html"), bytes | str):
        raise ValueError("it has no page; give it in a column html, or its path in a column file")
    html: bytes | str = row["html"]
    return html


def _day(value: Any) -> str | None:
    if isinstance(value, date):
        return value.strftime("%Y-%m-%d")
    if value is None or str(value).strip().lower() in _NO_DATE:
        return None
    mention = read_value(str(value))
    days = (
        sorted({f"{year}-{month:02}-{day:02}" for year, month, day, _ in mention.readings if year and day})
        if mention
        else []
    )
    if len(days) > 1:
        raise ValueError(f"{value!r} may be {' or '.join(days)}; write dates as YYYY-MM-DD")
    if not days:
        raise ValueError(f"{value!r} is not a day; write YYYY-MM-DD, or leave it empty for an undated page")
    return days[0]
