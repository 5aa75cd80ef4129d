"""The `[input]` and `[run]` sections."""

from dataclasses import dataclass


@dataclass(frozen=True)
class InputSettings:
    pass


@dataclass(frozen=True)
class RunSettings:
    pass
