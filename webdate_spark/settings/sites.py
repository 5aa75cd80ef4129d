"""The `[sites]` section."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SiteSettings:
    # Off, the job dates each page alone, as `estimate()` does.
    evidence: bool = True
