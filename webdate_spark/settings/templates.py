"""The `[[templates]]` list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Template:
    name: str
