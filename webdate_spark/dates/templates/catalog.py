"""The user's templates and the shipped ones, checked once."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from webdate_spark.errors import UsageError
from webdate_spark.page import Page
from webdate_spark.page.tree import check_selector
from webdate_spark.settings.build import build
from webdate_spark.settings.templates import Template

# An engine names itself in the first lines of the head.
MARKUP_REACH = 4096

_SELECTORS = ("article", "date", "modified", "title", "body")
_SHIPPED = Path(__file__).parents[1] / "data" / "templates.toml"


class _Matcher(NamedTuple):
    template: Template
    urls: re.Pattern[str] | None
    generators: re.Pattern[str] | None

    @classmethod
    def of(cls, template: Template) -> "_Matcher":
        return cls(template, _pattern(template, "url"), _pattern(template, "generator"))


def _pattern(template: Template, key: str) -> re.Pattern[str] | None:
    pattern = getattr(template, key)
    try:
        return re.compile(pattern) if pattern else None
    except (re.error, OverflowError) as error:
        raise UsageError(
            f"the template {template.name!r}: {key} {pattern!r} is no regular expression: {error}"
        ) from None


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
        self._own = [_Matcher.of(each) for each in configured if each.enabled]
        self._all = self._own + [_Matcher.of(each) for each in shipped]

    def meant_for(self, page: Page, japanese: bool) -> list[Template]:
        """The user's first, in their order. The shipped ones are for Japanese pages."""
        matchers = self._all if japanese else self._own
        if not matchers:
            return []
        url, generator, top = page.url, page.meta.get("generator"), page.html[:MARKUP_REACH]
        return [
            template
            for template, urls, generators in matchers
            if (urls and url and urls.search(url))
            or (generators and generator and generators.search(generator))
            or (template.markup and template.markup in top)
        ]


@cache
def shipped_templates() -> tuple[Template, ...]:
    return build(tuple[Template, ...], tomllib.loads(_SHIPPED.read_text("utf-8"))["templates"], _SHIPPED.parent)


def _check(template: Template) -> None:
    name = f"the template {template.name!r}"
    if not (template.url or template.generator or template.markup):
        raise UsageError(f"{name} needs url, generator or markup, to say which pages it is for")
    if not template.date and not template.modified:
        raise UsageError(f"{name} needs a selector under date or modified")
    for key in _SELECTORS:
        if selector := getattr(template, key):
            try:
                check_selector(selector)
            except ValueError as error:
                raise UsageError(f"{name}: {key} {selector!r} is no CSS selector: {error}") from None
