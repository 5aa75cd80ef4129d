"""An explanation as a web page and as plain text."""

import re
from collections.abc import Iterator

from webdate_spark.report.explain import Explanation, Weighted
from webdate_spark.report.explain_marks import Piece
from webdate_spark.report.render import percent, render

# A terminal would obey these.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_EXCERPT = 80


def as_html(explanation: Explanation) -> str:
    marked = {number for piece in explanation.text for number in piece.numbers}
    return render("explain.html", page=explanation, answer=_answer(explanation), marked=marked, excerpt=_excerpt)


def as_text(explanation: Explanation) -> str:
    return _CONTROLS.sub(" ", "\n".join(_lines(explanation))) + "\n"


def _answer(explanation: Explanation) -> list[tuple[str, str]]:
    """The columns that have a value; `published` and `modified` always."""
    dated = explanation.dated
    columns = {
        "published": dated.published_period or "none",
        "published_at": dated.published_at and dated.published_at.isoformat(),
        "modified": dated.modified or "none",
        "source": dated.source,
        "confidence": dated.confidence and percent(dated.confidence),
        "evidence": dated.evidence,
    }
    return [(name, str(value)) for name, value in columns.items() if value]


def _excerpt(text: str) -> str:
    return " ".join(text[:_EXCERPT].split()) + "…" * (len(text) > _EXCERPT)


def _lines(explanation: Explanation) -> Iterator[str]:
    yield from filter(None, (explanation.title, explanation.url))
    if explanation.fetched_at:
        yield f"fetched at {explanation.fetched_at}"
    yield ""
    yield from (f"{name:13}{value}" for name, value in _answer(explanation))
    yield from ("", *explanation.route, "", "VOTE")
    for pile in explanation.vote:
        yield (
            f"{'*' if pile.won else ' '} {pile.field:10} {pile.period or 'no date':11} sum {pile.total:.3f}"
            f"  ballots {pile.ballots:<3} rank {pile.rank}"
        )
    if explanation.articles:
        yield from ("", "ARTICLES")
    for article in explanation.articles:
        period = article.published_period or "no date"
        yield f"{article.position:4} {period:11} {_excerpt(article.title or article.text)}"
    yield from ("", "CANDIDATES" if explanation.candidates else "NO CANDIDATES")
    for number, each in enumerate(explanation.candidates, 1):
        update = "" if each.modified_margin is None else f"  as update {each.modified_margin:+.2f}"
        yield f"[{number}] {each.period}  score {each.margin:+.2f}{update}  {each.source}: {_excerpt(each.words)}"
        yield from _feature_lines(each.features)
    if explanation.candidates and explanation.undated:
        yield from ("no date  score 0", *_feature_lines(explanation.undated))
    yield from ("", "TEXT", "".join(map(_marked, explanation.text)))


def _feature_lines(features: list[Weighted]) -> Iterator[str]:
    return (f"      {weight:+.2f} {name}" for name, weight in features)


def _marked(piece: Piece) -> str:
    numbers = "".join(f"[{number}]" for number in piece.numbers)
    return f"⟦{piece.text}⟧{numbers}" if piece.is_date else piece.text
