"""One page's quality columns."""

from functools import lru_cache
from itertools import chain
from typing import Any

from webdate_spark.page import Page
from webdate_spark.quality.features import class_features, usefulness_signals
from webdate_spark.quality.junk import faults, personal_reasons
from webdate_spark.quality.model import QualityModel
from webdate_spark.quality.reading import Reading
from webdate_spark.quality.signature import signature
from webdate_spark.settings import DEFAULTS, Settings
from webdate_spark.settings.quality import PERSONAL_REASONS

# `judge` and `signature` are called on one page in turn, and share its reading.
_reading_of = lru_cache(maxsize=1)(Reading)


class Judge:
    """Both methods raise PageError past `limits.max_links`."""

    def __init__(self, settings: Settings = DEFAULTS, model: QualityModel | None = None) -> None:
        self._model = model or QualityModel.load(settings.quality.model)
        self._reasons = frozenset(settings.quality.reasons)
        self._group_links = settings.quality.group_links

    def judge(self, page: Page) -> dict[str, Any]:
        """`junk`, `usefulness`, `profile`, `creator`, `purpose` and `content`."""
        reading = _reading_of(page)
        features = class_features(reading)
        classes = self._model.classify(features)
        found = list(faults(reading))
        wants_personal = not self._reasons.isdisjoint(PERSONAL_REASONS)
        personal = personal_reasons(reading, classes["creator"], classes["content"]) if wants_personal else ()
        return {
            "junk": next(filter(self._reasons.__contains__, chain(found, personal)), None),
            "usefulness": self._model.usefulness_of(usefulness_signals(reading, features), found),
            "profile": reading.profile(),
            **classes,
        }

    def signature(self, page: Page) -> dict[str, Any]:
        """What grouping needs, as `staged.SIGNATURE`."""
        reading = _reading_of(page)
        _reading_of.cache_clear()
        return signature(reading, self._group_links)
