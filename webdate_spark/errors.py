"""The two failures that callers are meant to catch."""


class UsageError(ValueError):
    """A mistake in the user's settings, paths or tables. Its message is one line that names the cause."""


class PageError(ValueError):
    """One page cannot be analysed. `reason` and `detail` are the columns of the `errors` table."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}"
