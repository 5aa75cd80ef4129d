"""The quality model: linear weights for the three classes, usefulness, top pages and their members."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from webdate_spark.models.files import SHIPPED, Folder, load_model, save_model
from webdate_spark.models.linear import Weights
from webdate_spark.quality.classes import CLASSES

KIND = "quality"
# What is left of the score of a page that has a junk reason. A chat log still says something.
_JUNK_FACTOR = 0.1
_CHAT_FACTOR = 0.5


@dataclass(frozen=True)
class QualityModel:
    #: By class name: a weight per feature of `class_features`.
    classes: dict[str, dict[str, float]]
    #: A weight per signal of `usefulness_signals`.
    usefulness: dict[str, float]
    #: A weight per factor in `spark/groups_factors.py`. The threshold is at a margin of 0.
    top: dict[str, float]
    member: dict[str, float]

    @classmethod
    def load(cls, folder: Folder | None = None) -> "QualityModel":
        return cls(**load_model(folder or SHIPPED / KIND, KIND))

    def save(self, folder: Folder) -> None:
        save_model(folder, KIND, asdict(self))

    @cached_property
    def _rows(self) -> dict[str, tuple[float, ...]]:
        """Each feature's weights for all classes at once: one look-up a feature, in place of one a class."""
        heads = [self.classes[name] for names in CLASSES.values() for name in names]
        return {feature: tuple(head.get(feature, 0.0) for head in heads) for feature in set().union(*heads)}

    def classify(self, features: Sequence[str]) -> dict[str, Any]:
        """`creator`, `purpose`, and `content`: its best class, then any other that is more likely than not."""
        margins = map(sum, zip(*filter(None, map(self._rows.get, features)), strict=True))
        ranked = {
            column: sorted(zip(islice(margins, len(names)), names, strict=True), reverse=True)
            for column, names in CLASSES.items()
        }
        best, *rest = ranked["content"]
        content = [best[1], *(name for margin, name in rest if margin > 0 and name != "other")]
        return {"creator": ranked["creator"][0][1], "purpose": ranked["purpose"][0][1], "content": content}

    def usefulness_of(self, signals: Mapping[str, float], faults: Sequence[str]) -> float:
        score = min(max(Weights(self.usefulness).dot(signals.items()), 0.0), 1.0)
        if faults:
            score *= _CHAT_FACTOR if faults[0] == "chat" else _JUNK_FACTOR
        return round(score, 4)
