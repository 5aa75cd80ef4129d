"""The `[sites]` section."""

from dataclasses import dataclass

from webdate_spark.errors import UsageError


@dataclass(frozen=True)
class SiteSettings:
    # Off, the job dates each page alone, as `estimate()` does: no feeds, and nothing learned from the site.
    evidence: bool = True
    # How many of a site's feed entries, the newest, are kept for later nights.
    entries_per_site: int = 1_000

    def __post_init__(self) -> None:
        if not 0 < self.entries_per_site < 2**31:
            raise UsageError(f"the setting sites.entries_per_site must be positive, not {self.entries_per_site}")
