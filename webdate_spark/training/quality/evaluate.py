"""Score the quality stage. Each page is judged by a model fitted without its site's fold."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from scipy.stats import spearmanr

from webdate_spark.page.links import folder_of
from webdate_spark.quality import Judge
from webdate_spark.quality.junk import faults
from webdate_spark.quality.reading import Reading
from webdate_spark.settings import Settings
from webdate_spark.settings.quality import QualitySettings
from webdate_spark.training.folds import FOLDS, UNREAD_FOLD, fold_of
from webdate_spark.training.quality.examples import Row, extra_examples, grouped_pages, labelled_examples, page_of
from webdate_spark.training.quality.fit import fit_groups, fit_pages
from webdate_spark.training.quality.priors import prior_model
from webdate_spark.training.tables import read_rows

NIGHTS = 3

_LOOK_ALIKES = ("frameset", "not_junk")
_REASON_OF_KIND = {"soft_404": "not_found", "self_introduction": "profile"}


class Figure(NamedTuple):
    name: str
    pages: int
    value: float | None
    fifth_fold: float | None


def _figure(name: str, rows: Sequence[Row], measure: Callable[[Sequence[Row]], float]) -> Figure:
    fifth = [row for row in rows if fold_of(row["site"]) == UNREAD_FOLD]
    return Figure(name, len(rows), measure(rows) if rows else None, measure(fifth) if fifth else None)


def _share(name: str, rows: Sequence[Row], holds: Callable[[Row], Any]) -> Figure:
    return _figure(name, rows, lambda some: fmean(bool(holds(row)) for row in some))


def page_figures(corpus: Path) -> list[Figure]:
    """Junk, usefulness and the three classes."""
    labelled = labelled_examples(corpus)
    examples = labelled + extra_examples(corpus)
    models = [fit_pages(prior_model(), [e for e in examples if fold_of(e.site) != fold]) for fold in range(FOLDS)]
    judges = [Judge(Settings(quality=QualitySettings(preset="paper")), model) for model in models]
    marked = [
        {"site": row["site"], "kind": row["kind"], "junk": judges[fold_of(row["site"])].judge(page_of(row))["junk"]}
        for row in read_rows(corpus / "junk.parquet", "url", "site", "html", "kind")
    ]
    junk = [row for row in marked if row["kind"] not in _LOOK_ALIKES]
    rows = []
    for example in labelled:
        model = models[fold_of(example.site)]
        given = model.classify(example.features) | {"usefulness": model.usefulness_of(example.signals, example.faults)}
        rows.append({"site": example.site, "given": given, "faults": example.faults, **example.labels})
    rated = [row for row in rows if "usefulness" in row]
    return [
        _share("junk.caught", junk, lambda row: row["junk"]),
        _share("junk.caught_by_default", junk, lambda row: row["junk"] in QualitySettings().reasons),
        _share("junk.right_reason", junk, lambda row: row["junk"] == _REASON_OF_KIND.get(row["kind"], row["kind"])),
        _share(
            "junk.look_alikes_marked",
            [row for row in marked if row["kind"] in _LOOK_ALIKES],
            lambda row: row["junk"] in QualitySettings().reasons,
        ),
        _share("junk.useful_marked", [row for row in rated if row["usefulness"] >= 2], lambda row: row["faults"]),
        _figure("usefulness.rank_correlation", rated, _rank_correlation),
        *_class_figures("creator", rows),
        *_class_figures("purpose", rows),
        *_content_figures([row for row in rows if "content" in row]),
    ]


def _rank_correlation(rows: Sequence[Row]) -> float:
    return float(spearmanr([row["usefulness"] for row in rows], [row["given"]["usefulness"] for row in rows])[0])


def _class_figures(column: str, rows: Sequence[Row]) -> list[Figure]:
    rows = [row for row in rows if column in row]
    commonest = Counter(row[column] for row in rows).most_common(1)
    return [
        _share(f"{column}.right", rows, lambda row: row["given"][column] == row[column]),
        _share(f"{column}.baseline", rows, lambda row: row[column] == commonest[0][0]),
    ]


def _content_figures(rows: Sequence[Row]) -> list[Figure]:
    commonest = [name for name, _ in Counter(name for row in rows for name in row["content"]).most_common(1)]

    def f1(some: Sequence[Row], answer: Callable[[Row], list[str]]) -> float:
        right = sum(len(set(answer(row)) & set(row["content"])) for row in some)
        return 2 * right / sum(len(answer(row)) + len(row["content"]) for row in some)

    return [
        _share("content.first_right", rows, lambda row: row["given"]["content"][0] in row["content"]),
        _share("content.baseline", rows, lambda row: commonest[0] in row["content"]),
        _figure("content.f1", rows, lambda some: f1(some, lambda row: row["given"]["content"])),
        _figure("content.f1_baseline", rows, lambda some: f1(some, lambda _: commonest)),
    ]


def marked_articles(corpus: Path) -> tuple[list[Figure], list[Row]]:
    """How many pages of the date sets get a default junk reason, and which: whether wrongly, a reader must say."""
    figures, marked = [], []
    for name in ("dates_ja", "dates_world"):
        path = corpus / f"{name}.parquet"
        rows = [
            {"site": row["site"], "url": row["url"], "junk": next(faults(Reading(page_of(row))), None)}
            for row in (read_rows(path, "url", "site", "html") if path.exists() else ())
        ]
        figures.append(_share(f"junk.{name}_marked", rows, lambda row: row["junk"]))
        marked += [row for row in rows if row["junk"]]
    return figures, marked


def group_figures(corpus: Path, spark: Any, with_nights: bool) -> list[Figure]:
    from webdate_spark.spark.groups_trial import factor_rows, group_nights

    staged, labels = grouped_pages(corpus, Judge())
    factors = factor_rows(spark, staged, prior_model())
    fold_of_site = {row["site"]: fold_of(labels[row["url"]]["site"]) for row in staged}
    models = [
        (
            fit_groups(
                prior_model(), factors, {url: row for url, row in labels.items() if fold_of(row["site"]) != fold}
            ),
            [site for site, its_fold in fold_of_site.items() if its_fold == fold],
        )
        for fold in range(FOLDS)
    ]
    rows = list(labels.values())

    def scored(name: str, nights: list[list[Row]]) -> list[Figure]:
        given = group_nights(spark, nights, models)
        return [
            _share(f"{name}.right_top", rows, lambda row: given[row["url"]]["group_top"] == row["top_url"]),
            _share(f"{name}.right_role", rows, lambda row: given[row["url"]]["group_role"] == row["role"]),
        ]

    figures = [*scored("groups", [staged]), _folder_baseline(rows)]
    if with_nights:
        figures += scored("groups.three_nights", [[r for r in staged if _night(r["url"]) == n] for n in range(NIGHTS)])
        # A page cannot be given a top page that is crawled after it.
        figures.append(_share("groups.three_nights.ceiling", rows, lambda r: _night(r["top_url"]) <= _night(r["url"])))
        # A crawler reaches a top page before its members, as it does here.
        night_of = {url: _night(url) if row["role"] != "top" else 0 for url, row in labels.items()}
        nights = [[row for row in staged if night_of[row["url"]] == night] for night in range(NIGHTS)]
        figures += scored("groups.three_nights_tops_first", nights)
    return figures


def _night(url: str) -> int:
    return zlib.crc32(url.encode()) % NIGHTS


def _folder_baseline(rows: Sequence[Row]) -> Figure:
    """Each folder is a group, and its index file the top; the pages of a folder without one are alone."""
    names = ("", "index.html", "index.htm")
    tops = {folder_of(row["url"]): row["url"] for row in rows if row["url"].rpartition("/")[2] in names}
    return _share("groups.baseline", rows, lambda row: tops.get(folder_of(row["url"]), row["url"]) == row["top_url"])
