"""The `[limits]` section: a page past one of these becomes a row in `errors`, with the limit's name as its reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    max_bytes: int = 32 << 20
    max_tags: int = 1_200_000
    max_nesting: int = 200_000
    max_candidates: int = 50_000
    max_links: int = 200_000
