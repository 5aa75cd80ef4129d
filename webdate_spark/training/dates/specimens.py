"""Whole training pages, model-written one by one after the manner of real sites."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from webdate_spark.training.dates.examples import LabelledPage

WEIGHT = 4.0


def specimen_pages() -> Iterator[LabelledPage]:
    for file in sorted((Path(__file__).parent / "data").glob("*_pages.toml")):
        for number, page in enumerate(tomllib.loads(file.read_text("utf-8"))["pages"]):
            site = f"{file.stem}-{number}.example"
            url = f"https://{site}{page['path']}"
            yield LabelledPage(url, site, page["html"], page.get("published"), page.get("modified"), weight=WEIGHT)
