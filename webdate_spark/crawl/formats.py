"""What kind of input a file is."""

import re
from typing import BinaryIO, Literal, cast

from webdate_spark.crawl import storage
from webdate_spark.crawl.sniff import HEAD_BYTES, head_of, kind_of

Format = Literal["archive", "wacz", "parquet", "saved", "path_list"]

_NAMES: dict[Format, str] = {
    "archive": r"w?arc(?:\.(?:gz|lz4|zst|bz2|xz))?",
    "wacz": r"wacz",
    "parquet": r"(?:parquet|parq)",
    "saved": r"(?:[xs]?html?)(?:\.gz)?",
    "path_list": r"paths(?:\.gz|\.txt)?",
}
_ENDINGS = "|".join(f"(?P<{name}>{ending})" for name, ending in _NAMES.items())
_NAME = re.compile(rf"\.(?:{_ENDINGS})$", re.IGNORECASE)
# Not worth opening: what lies beside saved pages and archives.
_OTHER_NAME = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|ico|css|js|woff2?|ttf|pdf|mp[34]|md|jsonl|csv|log|cdxj?|idx|crc|md5|sha\d*|zip)$",
    re.IGNORECASE,
)


def format_by_name(uri: str) -> Format | None:
    found = _NAME.search(storage.split_options(uri)[0][-32:])
    return cast(Format, found.lastgroup) if found else None


def has_other_name(uri: str) -> bool:
    return _OTHER_NAME.search(storage.split_options(uri)[0][-8:]) is not None


def is_text_table(uri: str) -> bool:
    return storage.split_options(uri)[0].lower().removesuffix(".gz").endswith((".csv", ".tsv", ".jsonl"))


def format_by_content(file: BinaryIO, size: int) -> Format | None:
    file.seek(0)
    head = file.read(HEAD_BYTES)
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"PK\x03\x04"):
        return "wacz"
    if kind_of(head_of(head), None) in ("html", "feed"):
        return "saved"
    from webdate_spark.crawl.framing import is_archive

    return "archive" if is_archive(file, size) else None
