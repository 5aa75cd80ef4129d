"""The `[quality]` section."""

from dataclasses import dataclass
from typing import Literal, get_args

from webdate_spark.errors import UsageError
from webdate_spark.settings.build import FilePath

Reason = Literal[
    "broken",
    "not_found",
    "blocked",
    "ad",
    "closed",
    "moved",
    "under_construction",
    "image_only",
    "empty",
    "chat",
    "profile",
    "diary",
]
# In the order in which they are tried.
REASONS: tuple[Reason, ...] = get_args(Reason)
PERSONAL_REASONS = ("profile", "diary")


@dataclass(frozen=True)
class QualitySettings:
    # "paper" also marks profiles and diaries, as Agata et al. do.
    preset: Literal["default", "paper"] = "default"
    # The reasons that apply, in place of the preset's.
    junk: tuple[Reason, ...] | None = None
    # A folder written by `webdate train quality`.
    model: FilePath | None = None
    # The probability from which a page counts as a top page, in place of the model's own threshold.
    top_threshold: float | None = None
    # How many links to its own folder and below a page brings to grouping.
    group_links: int = 500
    # How many possible top pages of one site are kept for later nights.
    tops_per_site: int = 10_000

    def __post_init__(self) -> None:
        if self.top_threshold is not None and not 0 < self.top_threshold < 1:
            raise UsageError(f"the setting quality.top_threshold must lie between 0 and 1, not {self.top_threshold}")
        for name in ("group_links", "tops_per_site"):
            if getattr(self, name) < 1:
                raise UsageError(f"the setting quality.{name} must be at least 1, not {getattr(self, name)}")

    @property
    def reasons(self) -> tuple[Reason, ...]:
        if self.junk is not None:
            return self.junk
        return tuple(reason for reason in REASONS if self.preset == "paper" or reason not in PERSONAL_REASONS)
