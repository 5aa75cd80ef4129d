"""The files that a path, a glob or a path list stands for."""

import codecs
import glob
import gzip
import os
import re
import zlib
from collections import defaultdict
from fnmatch import fnmatchcase

from webdate_spark.crawl import storage
from webdate_spark.crawl.records import Unreadable
from webdate_spark.crawl.sniff import GZIP_MAGIC
from webdate_spark.crawl.storage import Entry
from webdate_spark.errors import UsageError

_WILDCARD = re.compile(r"[*?[]")
# From this many files in one remote folder, listing it takes fewer requests than asking for each.
_WORTH_LISTING = 50


def find(path: str) -> tuple[str | None, list[Entry]]:
    """The folder that was searched, or None if `path` names one file, and the files."""
    if not path.strip():
        raise UsageError("an input path is empty")
    uri = storage.absolute(path)
    if entry := storage.look_up(uri):
        return (uri, list(storage.files_in(uri))) if entry.is_folder else (None, [entry])
    place, options = storage.split_options(uri)
    if not _WILDCARD.search(storage.split_options(path)[0]):
        raise UsageError(f"the input {path} does not exist")
    # The working folder's name is no part of the pattern.
    typed = place if storage.is_remote(uri) else storage.local_path(path)
    fixed = _WILDCARD.split(typed, maxsplit=1)[0]
    folder = fixed[: fixed.rfind("/") + 1]
    root = storage.absolute((folder or ".") + options)
    pattern = typed[len(folder) :].rstrip("/")
    files = _remote_matches(root, pattern) if storage.is_remote(uri) else _local_matches(root, pattern)
    if not files:
        raise UsageError(f"no file matches the input {path}")
    return root, files


def listed_files(path_list: Entry, base_uri: str | None) -> list[Entry]:
    """The files in a list of one path a line."""
    place, options = storage.split_options(path_list.uri)
    base, options = storage.split_options(base_uri) if base_uri else (place.rpartition("/")[0], options)
    by_folder = defaultdict(list)
    for line in _lines(path_list.uri):
        stands_alone = storage.is_remote(line) or line.startswith("file:") or (line[0] == "/" and not base_uri)
        uri = storage.absolute(line if stands_alone else f"{base.rstrip('/')}/{line.lstrip('/')}{options}")
        own_place, own_options = storage.split_options(uri)
        by_folder[own_place.rpartition("/")[0] + own_options].append(uri)
    known: dict[str, Entry | None] = {}
    for folder, uris in by_folder.items():
        if storage.is_remote(folder) and len(uris) >= _WORTH_LISTING:
            listed = {entry.uri: entry for entry in storage.files_in(folder, recursive=False)}
            known |= {uri: listed.get(uri) for uri in uris}
    rest = [uri for uris in by_folder.values() for uri in uris if uri not in known]
    known |= zip(rest, storage.each(storage.look_up, rest, rest[0] if rest else ""), strict=True)
    for uri, entry in known.items():
        if entry is None or entry.is_folder:
            hint = "" if base_uri else "; set input.base_uri to where its paths start"
            raise UsageError(f"the path list {path_list.uri} names {uri:.300}, which is no file{hint}")
    return [entry for entry in known.values() if entry]


def _lines(uri: str) -> list[str]:
    try:
        with storage.open_file(uri) as file:
            content = file.read()
        content = gzip.decompress(content) if content.startswith(GZIP_MAGIC) else content
        text = content.decode("utf-16" if content[:2] in (codecs.BOM_LE, codecs.BOM_BE) else "utf-8-sig")
    except (Unreadable, OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise UsageError(f"cannot read the path list {uri}: {error}") from None
    if "\0" in text:
        raise UsageError(f"the path list {uri} is not text")
    return [path for line in text.splitlines() if (path := line.strip()) and not path.startswith("#")]


def _local_matches(root: str, pattern: str) -> list[Entry]:
    folder = storage.local_path(root)
    files: dict[str, Entry] = {}
    for match in glob.iglob(pattern, root_dir=folder, recursive=True):
        if entry := storage.look_up(storage.local_uri(os.path.join(folder, match.rstrip("/")))):
            files |= {file.uri: file for file in (storage.files_in(entry.uri) if entry.is_folder else [entry])}
    return list(files.values())


def _remote_matches(root: str, pattern: str) -> list[Entry]:
    start = len(storage.split_options(root)[0]) + 1
    parts = pattern.split("/")
    return [
        file
        for file in storage.files_in(root)
        if _matches(storage.split_options(file.uri)[0][start:].split("/"), parts)
    ]


def _matches(names: list[str], parts: list[str]) -> bool:
    """Whether the path, or a folder above it, matches."""
    if not parts or not names:
        return not parts
    if parts[0] == "**":
        return _matches(names, parts[1:]) or _matches(names[1:], parts)
    return fnmatchcase(names[0], parts[0]) and _matches(names[1:], parts[1:])
