"""Bytes to text."""

import logging
import re

from bs4.dammit import UnicodeDammit

_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE)

# It warns once per damaged page, which would flood a run's log.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class _Decoder(UnicodeDammit):
    # Browsers read these labels as the wider charsets that pages really use, with ① and 髙.
    CHARSET_ALIASES = UnicodeDammit.CHARSET_ALIASES | {
        **dict.fromkeys(("shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j"), "cp932"),
        **dict.fromkeys(("euc-jp", "x-euc-jp"), "euc_jis_2004"),
        **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
        "euc-kr": "cp949",
    }


def decode(body: bytes | str, content_type: str | None = None) -> str:
    if isinstance(body, str):
        return body
    hints = _CHARSET.findall((content_type or "").lower())
    # Text that is valid UTF-8 is UTF-8, whatever it was labelled; but ISO-2022-JP is all ASCII.
    hints = hints if body.isascii() else ["utf-8", *hints]
    return _Decoder(body, is_html=True, user_encodings=hints).unicode_markup or ""
