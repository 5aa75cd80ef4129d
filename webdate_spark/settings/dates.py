"""The `[dates]` section."""

from dataclasses import dataclass
from typing import Literal

from webdate_spark.settings.build import FilePath

# The default model, then the paper's feature sets.
DateMethod = Literal["default", "L", "2M", "2P", "2MP", "3MP"]


@dataclass(frozen=True)
class DateSettings:
    method: DateMethod = "default"
    # A folder written by `webdate train dates`. It records its own method, so `method` is then unused.
    model: FilePath | None = None
