"""The `[run]` section. None of these changes what a page's row says."""

from dataclasses import dataclass

from webdate_spark.errors import UsageError


@dataclass(frozen=True)
class RunSettings:
    #: Past this share of failed records, or of unreadable files, the run commits and exits with 3.
    max_failure_share: float = 0.05
    #: A page that takes longer becomes a row in `errors`.
    max_page_seconds: float = 60.0
    #: The most input that one task reads before it leaves a checkpoint. A file is never split.
    chunk_bytes: int = 1 << 30
    #: What is known of a site is forgotten this many days after it was last seen.
    state_days: int = 60
    rows_per_file: int = 1_000_000
    #: Let `--redo` drop the rows of files that it cannot read again.
    redo_may_drop: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.max_failure_share <= 1:
            raise UsageError(f"the setting run.max_failure_share must lie from 0 to 1, not {self.max_failure_share}")
        for name in ("max_page_seconds", "chunk_bytes", "state_days", "rows_per_file"):
            if not 0 < getattr(self, name) < 1e15:
                raise UsageError(f"the setting run.{name} must be a positive number, not {getattr(self, name)}")
