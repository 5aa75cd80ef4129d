"""The output tables. Users' programs depend on these: a column may be added, never changed."""

import pyarrow as pa

from webdate_spark.quality.staged import PROFILE

INSTANT = pa.timestamp("us", "UTC")
_BEST_LABELS = pa.list_(pa.struct([("label", pa.string()), ("score", pa.float64())]))

SOURCES = ("feed", "template", "learned_template", "metadata", "url", "text")

# Groups of columns, by the step that fills them.
LOCATOR = {"input_file": pa.string(), "record_offset": pa.int64(), "record_length": pa.int64()}
CRAWLED = {
    "page_id": pa.string(),
    "url": pa.string(),
    "fetched_at": INSTANT,
    "status": pa.int32(),
    "http_last_modified": pa.string(),
    "title": pa.string(),
    "site": pa.string(),
    "language": pa.string(),
    **LOCATOR,
    "text": pa.string(),
}
DATED = {
    "published": pa.date32(),
    "published_period": pa.string(),
    "published_at": INSTANT,
    "modified": pa.date32(),
    "best_date": pa.date32(),
    "source": pa.string(),
    "confidence": pa.float64(),
    "evidence": pa.string(),
}
JUDGED = {
    "junk": pa.string(),
    "usefulness": pa.float64(),
    "profile": PROFILE,
    "creator": pa.string(),
    "purpose": pa.string(),
    "content": pa.list_(pa.string()),
}
GROUPED = {"group_top": pa.string(), "group_role": pa.string(), "group_usefulness": pa.float64()}
CLASSIFIED = {
    "ndc": pa.string(),
    "ndc_score": pa.float64(),
    "ndc_top": _BEST_LABELS,
    "category": pa.string(),
    "category_score": pa.float64(),
    "category_top": _BEST_LABELS,
    "schemes": pa.map_(pa.string(), _BEST_LABELS),
}
ARTICLE = {
    "position": pa.int32(),
    "published": pa.date32(),
    "published_period": pa.string(),
    "title": pa.string(),
    "text": pa.string(),
}
FAILED = {"reason": pa.string(), "detail": pa.string()}

PAGES = pa.schema({**CRAWLED, **DATED, "article_count": pa.int32(), **JUDGED, **GROUPED, **CLASSIFIED})
ARTICLES = pa.schema({"page_id": pa.string(), "url": pa.string(), **ARTICLE})
ERRORS = pa.schema({"url": pa.string(), "fetched_at": INSTANT, **LOCATOR, **FAILED})

# In the order of publication: whoever sees a batch in `pages` finds it in the other two.
TABLES = {"errors": ERRORS, "articles": ARTICLES, "pages": PAGES}


def kept_name(column: str) -> str:
    """What a `--keep` column is called in `pages`, where its own name may be taken."""
    return f"input_{column}" if column.lower() in (*PAGES.names, "run_date") else column
