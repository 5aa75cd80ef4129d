"""The `[quality]` section."""

from dataclasses import dataclass


@dataclass(frozen=True)
class QualitySettings:
    pass
