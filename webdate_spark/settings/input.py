"""The `[input]` section."""

from dataclasses import dataclass


@dataclass(frozen=True)
class InputSettings:
    # Parquet columns, matched in any letter case. Only the first two must exist.
    url_column: str = "url"
    html_column: str = "html"
    fetched_at_column: str = "fetched_at"
    content_type_column: str = "content_type"
    status_column: str = "status"
    last_modified_column: str = "http_last_modified"
    #: What the relative lines of a path list start from; by default, the list's own folder.
    base_uri: str | None = None
