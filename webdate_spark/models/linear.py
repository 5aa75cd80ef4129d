"""The linear scorer for named features."""

import math
from collections.abc import Iterable, Sequence


class Weights(dict[str, float]):
    """A weight per feature name. A feature that training never saw weighs nothing."""

    def margin(self, features: Iterable[str]) -> float:
        """For features that are present or absent."""
        return sum(filter(None, map(self.get, features)))

    def dot(self, features: Iterable[tuple[str, float]]) -> float:
        """For features with a value."""
        return sum(self.get(name, 0.0) * value for name, value in features)


def softmax(margins: Sequence[float], scale: float = 1.0) -> list[float]:
    greatest = max(margins)
    powers = [math.exp(scale * (margin - greatest)) for margin in margins]
    total = sum(powers)
    return [power / total for power in powers]
