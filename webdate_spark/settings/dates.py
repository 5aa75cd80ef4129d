"""The `[dates]` section."""

from dataclasses import dataclass

from webdate_spark.settings.build import FilePath


@dataclass(frozen=True)
class DateSettings:
    # "default", or one of the paper's feature sets: L, 2M, 2P, 2MP, 3MP.
    method: str = "default"
    # A folder written by `webdate train dates`; it records its own method.
    model: FilePath | None = None
