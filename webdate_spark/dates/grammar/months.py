"""Month names, from CLDR."""

import json
from pathlib import Path

_NAMES: dict[str, dict[str, int]] = json.loads((Path(__file__).parent.parent / "data" / "months.json").read_bytes())

#: By lower-case word.
MONTHS = _NAMES.pop("any")
#: Words whose month depends on the language, such as listopad.
CONTESTED = {word for words in _NAMES.values() for word in words}


def month_in(language: str | None, word: str) -> int:
    return _NAMES.get(language or "", MONTHS).get(word) or MONTHS[word]
