"""The default date model: a linear SVM for the publication date, and one for the update date."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.features import Option, options_of, page_features

FIELDS = ("published", "modified")
# A Japanese page adds the weights of its features under this prefix, so it shares what other languages teach.
JAPANESE = "ja "

_MAX_KEPT = 16
# Far enough down to keep a slot that only the site's other pages will vouch for.
_LOWEST_KEPT_MARGIN = -9.0


class DefaultModel:
    method = "default"

    def __init__(self, body: Mapping[str, Any]) -> None:
        """`body` maps each field to its weights, already scaled to log odds."""
        self.body = body
        published, modified = (body[field] for field in FIELDS)
        # The two weights of a feature are the parts of one complex number, so one pass gives both margins.
        shared = {name: complex(published.get(name, 0), modified.get(name, 0)) for name in published | modified}
        self._weights = {False: shared, True: _for_japanese(shared)}

    def margins(self, features: Iterable[str], japanese: bool) -> tuple[float, float]:
        """For publication and for update."""
        total = sum(filter(None, map(self._weights[japanese].get, features)), 0j)
        return total.real, total.imag

    def candidates(self, evidence: Evidence) -> list[Candidate]:
        options = options_of(evidence)
        return self.score(options, page_features(evidence), evidence.japanese) if options else []

    def score(self, options: list[Option], undated: list[str], japanese: bool) -> list[Candidate]:
        no_publication, no_update = self.margins(undated, japanese)
        scored = []
        for period, source, words, slot, instant, order, ambiguity, _, features in options:
            margin, update_margin = self.margins(features, japanese)
            margin, update_margin = margin - no_publication, update_margin - no_update
            if margin > _LOWEST_KEPT_MARGIN or update_margin > -3:
                offset = int((instant.utcoffset() or timedelta()).total_seconds()) if instant else 0
                scored.append(
                    Candidate(period, source, words, slot, margin, update_margin, instant, order, ambiguity, offset)
                )
        if len(scored) > _MAX_KEPT:
            scored = sorted(scored, key=lambda kept: -max(kept.margin, kept.modified_margin))[:_MAX_KEPT]
        return scored


def _for_japanese(weights: Mapping[str, complex]) -> dict[str, complex]:
    merged = dict(weights)
    for name, weight in weights.items():
        if name.startswith(JAPANESE):
            plain = name.removeprefix(JAPANESE)
            merged[plain] = merged.get(plain, 0.0) + weight
    return merged
