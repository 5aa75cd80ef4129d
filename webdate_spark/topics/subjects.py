"""Rank texts under several schemes: the one scorer behind the job, `analyze`, `classify` and the command."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from webdate_spark.errors import UsageError
from webdate_spark.models.files import SHIPPED
from webdate_spark.settings import Settings
from webdate_spark.settings.topics import SHIPPED_SCHEMES
from webdate_spark.topics.files import load_scheme
from webdate_spark.topics.linear import LinearScheme
from webdate_spark.topics.scheme import BATCH_TEXTS, Ranking, Scheme
from webdate_spark.topics.text import language_of

TOP = 10
# A title is too short to tell its language by.
_LEAST_FOR_LANGUAGE = 100


def folders(settings: Settings) -> dict[str, str]:
    shipped = {name: getattr(settings.topics, name) or str(SHIPPED / name) for name in SHIPPED_SCHEMES}
    return shipped | settings.topics.schemes


def rank(
    schemes: Mapping[str, Scheme],
    texts: Sequence[str | None],
    languages: Sequence[str | None] | None = None,
    k: int = TOP,
    min_letters: int = 0,
) -> dict[str, list[Ranking]]:
    """For each scheme, each text's best labels: none where it is too short, or in a language that the scheme lacks.

    Without `languages`, the longer texts' languages are detected.
    """
    has_enough = re.compile(rf"(?:[\W\d_]*+[^\W\d_]){{{min_letters}}}").match
    usable = {place: text for place, text in enumerate(texts) if text and has_enough(text)}
    if languages is None:
        long = (place for place, text in usable.items() if len(text) >= _LEAST_FOR_LANGUAGE)
        told = {place: language for place in long if (language := language_of(usable[place]))}
    else:
        told = {place: languages[place] for place in usable}  # type: ignore[misc]
    rankings: dict[str, list[Ranking]] = {name: [[] for _ in texts] for name in schemes}
    places = list(usable)
    for start in range(0, len(places), BATCH_TEXTS):
        # Schemes with one vocabulary read a text once.
        features = cache(lambda vocabulary, chosen: vocabulary.features([usable[place] for place in chosen]))
        for name, scheme in schemes.items():
            chosen = tuple(p for p in places[start : start + BATCH_TEXTS] if p not in told or scheme.knows(told[p]))
            if not chosen:
                continue
            if isinstance(scheme, LinearScheme):
                scores = scheme.probabilities(features(scheme.vocabulary, chosen))
            else:
                scores = scheme.scores([usable[place] for place in chosen])
            for place, ranking in zip(chosen, scheme.best(scores, k), strict=True):
                rankings[name][place] = ranking
    return rankings


def classify(texts: Sequence[str], scheme: str, k: int, settings: Settings) -> list[Ranking]:
    known = folders(settings)
    if scheme not in known:
        raise UsageError(f"there is no scheme {scheme!r}; choose from {', '.join(known)}")
    if k < 1:
        raise UsageError(f"k must be at least 1, not {k}")
    for text in texts:
        if not isinstance(text, str | None):
            raise UsageError(f"a text must be a str, not {type(text).__name__}")
    return rank({scheme: load_scheme(known[scheme])}, texts, k=k)[scheme]


class Subjects:
    """The schemes that the settings name."""

    def __init__(self, settings: Settings) -> None:
        self.schemes = {name: load_scheme(folder) for name, folder in folders(settings).items()}
        self._min_letters = settings.topics.min_letters

    def columns(self, texts: Sequence[str | None], languages: Sequence[str | None]) -> list[dict[str, Any]]:
        """The subject columns of `pages`, for each page's `page_text` and language."""
        rankings = rank(self.schemes, texts, languages, TOP, self._min_letters)
        rows: list[dict[str, Any]] = [{"schemes": None} for _ in texts]
        for name, found in rankings.items():
            for row, ranking in zip(rows, found, strict=True):
                top = [{"label": label, "score": score} for label, score in ranking] or None
                if name in SHIPPED_SCHEMES:
                    row[name], row[f"{name}_score"] = ranking[0] if ranking else (None, None)
                    row[f"{name}_top"] = top
                else:
                    row["schemes"] = (row["schemes"] or {}) | ({name: top} if top else {})
        return rows
