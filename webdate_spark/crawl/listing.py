"""`--input` to units of work."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from webdate_spark.crawl import storage
from webdate_spark.crawl.finding import find, listed_files
from webdate_spark.crawl.formats import Format, format_by_content, format_by_name, has_other_name, is_text_table
from webdate_spark.crawl.records import Listing, Unit, Unreadable
from webdate_spark.crawl.sniff import HEAD_BYTES
from webdate_spark.errors import UsageError
from webdate_spark.settings import DEFAULTS, Settings

_UNFINISHED = re.compile(r"\.(?:open|part|tmp|crdownload|_COPYING_)$|/_temporary/", re.IGNORECASE)
_HIDDEN = re.compile(r"/(?:\.|__MACOSX/|_delta_log/)")


class _Outcome(NamedTuple):
    units: Sequence[Unit] = ()
    keep_types: dict[str, Any] | None = None
    skipped: str | None = None
    #: Raised if the input holds nothing better.
    complaint: UsageError | None = None


def list_inputs(paths: Sequence[str], settings: Settings = DEFAULTS, exclude: str | None = None) -> Listing:
    """The units under files, folders, globs and path lists, outside the folder `exclude`. Raises UsageError."""
    outcomes: dict[str, _Outcome] = {}
    excluded = storage.split_options(storage.absolute(exclude))[0] + "/" if exclude else None
    for path in map(str, paths):
        try:
            found = _examine_path(path, settings, excluded)
        except (OSError, Unreadable) as error:
            raise UsageError(f"cannot list the input {path}: {error}") from None
        complaints = [outcome.complaint for outcome in found.values() if outcome.complaint]
        if complaints and not any(outcome.units for outcome in found.values()):
            raise complaints[0]
        outcomes |= {uri: outcome for uri, outcome in found.items() if outcome.units or uri not in outcomes}
    units = [unit for uri in sorted(outcomes) for unit in outcomes[uri].units]
    skipped = Counter(outcome.skipped for outcome in outcomes.values() if outcome.skipped)
    return Listing(units, skipped, _keep_types(outcomes.values(), settings.keep) if units else {})


def _examine_path(path: str, settings: Settings, excluded: str | None) -> dict[str, _Outcome]:
    root, files = find(path)
    if root is None and _is_path_list(files[0]):
        files = listed_files(files[0], settings.input.base_uri)
    outcomes = {}
    wanted = []
    for file in files:
        if root is None:
            wanted.append(file)
        elif excluded and file.uri.startswith(excluded) and not f"{root}/".startswith(excluded):
            continue
        elif kind := _skipped_by_name(file.uri, root):
            outcomes[file.uri] = _Outcome(skipped=kind)
        else:
            wanted.append(file)
    wanted = storage.behind_links(wanted)
    examined = storage.each(
        lambda file: _examine(file, settings, root is None), wanted, wanted[0].uri if wanted else ""
    )
    return outcomes | {file.uri: outcome for file, outcome in zip(wanted, examined, strict=True)}


def _is_path_list(file: storage.Entry) -> bool:
    place = storage.split_options(file.uri)[0].lower()
    if place.endswith((".txt", ".txt.gz", ".lst", ".list")):
        return _sniff(file) is None
    return format_by_name(file.uri) == "path_list"


def _skipped_by_name(uri: str, root: str) -> str | None:
    below = storage.split_options(uri)[0].removeprefix(storage.split_options(root)[0])
    if _UNFINISHED.search(below):
        return "unfinished"
    if _HIDDEN.search(below):
        return "hidden"
    return "not_a_crawl" if has_other_name(uri) or format_by_name(uri) == "path_list" else None


def _examine(file: storage.Entry, settings: Settings, named: bool) -> _Outcome:
    whole = _Outcome([Unit(file.uri, file.size, file.mtime_ns, file.size)])
    # Its cells hold HTML, so it would pass for one page.
    if is_text_table(file.uri):
        if named:
            raise UsageError(f"{file.uri} is a table in text; the job reads tables as Parquet, so convert it")
        return _Outcome(skipped="not_a_crawl")
    try:
        form = format_by_name(file.uri) or _sniff(file)
        if form == "parquet":
            return _examine_table(file, settings)
    except Unreadable:
        # Reading it will fail likewise or succeed, and the job deals with both.
        return whole
    if form == "wacz" and not named and not format_by_name(file.uri):
        return _Outcome(skipped="not_a_crawl")
    if form or (named and _may_be_page(file)):
        return whole
    if named:
        raise UsageError(f"{file.uri} is not WARC, ARC, WACZ, Parquet or HTML")
    return _Outcome(skipped="not_a_crawl")


def _examine_table(file: storage.Entry, settings: Settings) -> _Outcome:
    from webdate_spark.crawl import tables

    try:
        return _Outcome(*tables.describe(file, settings))
    except tables.NoPageTable as error:
        return _Outcome(skipped="table_without_pages", complaint=error)


def _sniff(file: storage.Entry) -> Format | None:
    with storage.open_file(file.uri, HEAD_BYTES) as opened:
        return format_by_content(opened, file.size)


def _may_be_page(file: storage.Entry) -> bool:
    with storage.open_file(file.uri, HEAD_BYTES) as opened:
        head = opened.read(HEAD_BYTES)
    return b"\0" not in head and re.search(rb"<[a-zA-Z][^<>]*>", head) is not None


def _keep_types(outcomes: Iterable[_Outcome], keep: Sequence[str]) -> dict[str, Any]:
    if not keep:
        return {}
    from webdate_spark.crawl.tables import common_type

    types = defaultdict(set)
    for outcome in outcomes:
        for name, kind in (outcome.keep_types or {}).items():
            types[name].add(kind)
    if missing := [name for name in keep if name not in types]:
        raise UsageError(f"cannot keep the column {missing[0]}: no Parquet input has it")
    return {name: common_type(name, types[name]) for name in keep}
