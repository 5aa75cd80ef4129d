"""The user's templates and the shipped ones, checked once."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from webdate_spark.errors import UsageError
from webdate_spark.page import Page
from webdate_spark.page.tree import check_selector
from webdate_spark.settings.build import build
from webdate_spark.settings.templates import Template

# An engine names itself in the first lines of the head.
MARKUP_REACH = 8192

_SELECTORS = ("article", "date", "modified", "title", "body")
_SHIPPED = Path(__file__).parents[1] / "data" / "templates.toml"


class Catalog:
    """Raises UsageError, with the template's name, for one that cannot work."""

    def __init__(self, configured: Sequence[Template], with_shipped: bool = True) -> None:
        names = Counter(template.name for template in configured)
        for template in configured:
            if names[template.name] > 1:
                raise UsageError(f"two templates are named {template.name!r}")
            if template.enabled:
                _check(template)
        shipped = [each for each in shipped_templates() if each.name not in names] if with_shipped else []
        self._own = [(each, re.compile(each.url) if each.url else None) for each in configured if each.enabled]
        self._all = self._own + [(each, re.compile(each.url) if each.url else None) for each in shipped]

    def meant_for(self, page: Page, japanese: bool) -> list[Template]:
        """The user's first, in their order. The shipped ones are for Japanese pages."""
        templates = self._all if japanese else self._own
        if not templates:
            return []
        url, top = page.url or "", page.html[:MARKUP_REACH]
        return [
            template
            for template, pattern in templates
            if (pattern and pattern.search(url)) or any(map(top.__contains__, template.markup))
        ]


@cache
def shipped_templates() -> tuple[Template, ...]:
    return build(tuple[Template, ...], tomllib.loads(_SHIPPED.read_text("utf-8"))["templates"], _SHIPPED.parent)


def _check(template: Template) -> None:
    name = f"the template {template.name!r}"
    if not template.url and not template.markup:
        raise UsageError(f"{name} needs url or markup, to say which pages it is for")
    if not all(template.markup):
        raise UsageError(f"{name} has an empty string in markup, which every page would match")
    if not template.date and not template.modified:
        raise UsageError(f"{name} needs a selector under date or modified")
    try:
        re.compile(template.url)
    except (re.error, OverflowError) as error:
        raise UsageError(f"{name}: url {template.url!r} is not a regular expression: {error}") from None
    for key in _SELECTORS:
        if selector := getattr(template, key):
            try:
                check_selector(selector)
            except ValueError as error:
                raise UsageError(f"{name}: {key} {selector!r} is not a CSS selector: {error}") from None
