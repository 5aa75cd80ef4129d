"""The `[topics]` section."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TopicSettings:
    pass
