"""Section 3.3 of Kawai, Nakazawa and Ando: sentences, morphemes and the features of table 1."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from webdate_spark.dates.calendar import Calendar
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.grammar import Mention, find_dates
from webdate_spark.models.linear import Weights
from webdate_spark.page import Page
from webdate_spark.page.morphemes import Morpheme, morphemes

# Per feature set, how many morphemes on each side give their lemma, and how many their part of speech.
FEATURE_SETS = {"L": (0, 0), "2M": (2, 0), "2P": (0, 2), "2MP": (2, 2), "3MP": (3, 3)}

_SENTENCE = re.compile(r"[^\n。!?]{1,2000}[。!?]*")


class Expression(NamedTuple):
    """A date in the visible text, with all that table 1 asks of it."""

    #: None when it lacks its year and the fetch time is unknown, or lies after the fetch.
    period: str | None
    words: str
    counts: dict[str, int]
    complete: bool
    #: The nearest first.
    before: list[Morpheme]
    after: list[Morpheme]


def expressions_of(page: Page) -> list[Expression]:
    sentences = _SENTENCE.findall(unicodedata.normalize("NFKC", page.text))
    dated = [(number, found) for number, sentence in enumerate(sentences) if (found := find_dates(sentence))]
    mentions = [mention for _, found in dated for mention in found]
    calendar = Calendar(page, mentions)
    expressions: list[Expression] = []
    for number, found in dated:
        parts = morphemes(sentences[number])
        for place, mention in enumerate(found):
            before = [part for part in reversed(parts) if part.end <= mention.start]
            after = [part for part in parts if part.start >= mention.end]
            counts = {
                "sentences before": number,
                "sentences after": len(sentences) - number - 1,
                "morphemes before": len(before),
                "morphemes after": len(after),
                "dates before in sentence": place,
                "dates after in sentence": len(found) - place - 1,
                "dates before in page": len(expressions),
                "dates after in page": len(mentions) - len(expressions) - 1,
            }
            period = next((reading.period for reading in calendar.resolve(mention)), None)
            words = sentences[number][mention.start : mention.end]
            expressions.append(Expression(period, words, counts, _is_complete(mention), before[:3], after[:3]))
    return expressions


def _is_complete(mention: Mention) -> bool:
    return bool(mention.readings) and all(mention.readings[0][:3])


def features_of(expression: Expression, method: str) -> Iterator[tuple[str, float]]:
    yield "bias", 1.0
    # The paper leaves the scale of its counts open; raw ones keep the SVM from converging.
    yield from ((name, math.log1p(count)) for name, count in expression.counts.items())
    yield "complete", float(expression.complete)
    lemmas, parts_of_speech = FEATURE_SETS[method]
    for side, parts in (("-", expression.before), ("+", expression.after)):
        for distance, part in enumerate(parts, 1):
            if distance <= lemmas:
                yield f"lemma{side}{distance}={part.lemma}", 1.0
            if distance <= parts_of_speech:
                yield f"pos{side}{distance}={part.part_of_speech}", 1.0


class PaperModel:
    def __init__(self, body: Mapping[str, Any]) -> None:
        self.body = body
        self.method: str = body["method"]
        self._weights = Weights(body["published"])

    def margin(self, expression: Expression) -> float:
        return self._weights.dot(features_of(expression, self.method))

    def candidates(self, evidence: Evidence) -> list[Candidate]:
        return self.score(expressions_of(evidence.page))

    def score(self, expressions: list[Expression]) -> list[Candidate]:
        return [
            Candidate(expression.period, "text", expression.words, "", margin, -1.0)
            for expression in expressions
            if expression.period and (margin := self.margin(expression)) > 0
        ]
