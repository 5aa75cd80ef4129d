"""Bytes to text."""

import logging
import re

from bs4.dammit import UnicodeDammit

_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE)

# It warns once per damaged page, which would flood a run's log.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(body: bytes | str, content_type: str | None = None) -> str:
    if isinstance(body, str):
        return body
    hints = _CHARSET.findall(content_type or "")
    return UnicodeDammit(body, is_html=True, user_encodings=hints).unicode_markup or ""
