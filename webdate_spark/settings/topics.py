"""The `[topics]` section."""

from dataclasses import dataclass, field

from webdate_spark.errors import UsageError
from webdate_spark.settings.build import FilePath

SHIPPED_SCHEMES = ("ndc", "category")


@dataclass(frozen=True)
class TopicSettings:
    # Folders written by `webdate train topics`, in place of the shipped models.
    ndc: FilePath | None = None
    category: FilePath | None = None
    # Your own schemes: a name for the `schemes` column, and the model's folder.
    schemes: dict[str, FilePath] = field(default_factory=dict, hash=False)
    # A page whose title and text have fewer letters than this gets no subject.
    min_letters: int = 40

    def __post_init__(self) -> None:
        for name in SHIPPED_SCHEMES:
            if name in self.schemes:
                raise UsageError(f"topics.schemes cannot name {name}; set topics.{name} to replace that model")
        if self.min_letters < 0:
            raise UsageError(f"the setting topics.min_letters must be at least 0, not {self.min_letters}")
