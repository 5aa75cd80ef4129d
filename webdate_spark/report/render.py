"""HTML from the templates in `html/`. Every value is escaped, and the page may load nothing from outside."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def number(value: float) -> str:
    return f"{value:,.0f}"


def brief(value: int) -> str:
    """In at most five characters."""
    for size, letter in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if value >= 10 * size:
            return f"{value / size:.0f}{letter}"
    return number(value)


def percent(share: float | None) -> str:
    """Never rounds something to 0% or nearly all to 100%."""
    if share is None:
        return "–"
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("webdate_spark.report", "html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, brief=brief, percent=percent)
    return environment
