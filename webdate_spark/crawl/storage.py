"""Local files through `os`, which loads at once and takes any file name; remote ones through pyarrow."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import quote_from_bytes, unquote_to_bytes

from webdate_spark.crawl.records import Unreadable
from webdate_spark.errors import UsageError

_REMOTE = re.compile(r"(?!file:)([a-z][a-z0-9+]+://[^/]*)(.*)", re.IGNORECASE | re.DOTALL)
_FILE_SCHEME = re.compile(r"file:(?://(?:localhost)?)?(?=/)", re.IGNORECASE)
_SCHEMES = {"s3": "s3", "s3a": "s3", "s3n": "s3", "hdfs": "hdfs", "viewfs": "viewfs", "gs": "gs"}
# pyarrow takes a store's options as the URI's query. Any other question mark belongs to a name or a glob.
_OPTIONS = re.compile(r"\?(?:endpoint_override|scheme|region|user|allow_bucket_\w+|tls_\w+)=.*")
_LOCAL_BUFFER = 64 << 10
_REMOTE_BUFFER = 8 << 20
_REQUESTS_AT_ONCE = 16


class Entry(NamedTuple):
    uri: str
    size: int
    mtime_ns: int
    is_folder: bool = False


def is_remote(uri: str) -> bool:
    return _REMOTE.match(uri) is not None


def split_options(uri: str) -> tuple[str, str]:
    """A remote URI without and with only its `?endpoint_override=…` part."""
    found = _OPTIONS.search(uri) if is_remote(uri) else None
    return (uri[: found.start()], found[0]) if found else (uri, "")


def absolute(uri: str) -> str:
    """The one spelling of a path or URI, so that a file is known again however it is named."""
    place, options = split_options(uri)
    if remote := _REMOTE.match(place):
        scheme, _, authority = remote[1].partition("://")
        if scheme.lower() not in _SCHEMES:
            raise UsageError(f"cannot read {uri}: give a local path, or an s3://, hdfs:// or gs:// URI")
        if ":" in authority.rpartition("@")[0]:
            raise UsageError("keys in a URI would be written to the output; put them in the environment instead")
        return f"{_SCHEMES[scheme.lower()]}://{authority}{remote[2].rstrip('/')}{options}"
    return local_uri(os.path.realpath(local_path(uri)))


def local_path(uri: str) -> str:
    scheme = _FILE_SCHEME.match(uri)
    return os.fsdecode(unquote_to_bytes(uri[scheme.end() :])) if scheme else os.path.expanduser(uri)


def look_up(uri: str) -> Entry | None:
    """None if nothing is there. Raises OSError."""
    if is_remote(uri):
        filesystem, path = _remote(uri)
        info = filesystem.get_file_info(path)
        return (
            None if info.type.name == "NotFound" else Entry(uri, info.size or 0, info.mtime_ns or 0, not info.is_file)
        )
    try:
        found = os.stat(local_path(uri))
    except (FileNotFoundError, NotADirectoryError):
        return None
    return Entry(uri, found.st_size, found.st_mtime_ns, stat.S_ISDIR(found.st_mode))


def files_in(folder: str, recursive: bool = True) -> Iterator[Entry]:
    """Named as below `folder`, even behind a link. Raises OSError."""
    if not is_remote(folder):
        path = local_path(folder)
        yield from _local_files(path, recursive, frozenset({os.path.realpath(path)}))
        return
    from pyarrow.fs import FileSelector

    filesystem, path = _remote(folder)
    place, options = split_options(folder)
    for info in filesystem.get_file_info(FileSelector(path, allow_not_found=True, recursive=recursive)):
        if info.is_file:
            yield Entry(f"{place}/{info.path[len(path) :].lstrip('/')}{options}", info.size, info.mtime_ns or 0)


def behind_links(files: Sequence[Entry]) -> list[Entry]:
    """Under their true names, so that a file and a link to it are one input."""
    real_folder = cache(os.path.realpath)

    def resolved(uri: str) -> str:
        folder, name = os.path.split(local_path(uri))
        path = os.path.join(real_folder(folder), name)
        return local_uri(os.path.realpath(path) if os.path.islink(path) else path)

    return [file if is_remote(file.uri) else file._replace(uri=resolved(file.uri)) for file in files]


def each(function: Callable[[Any], Any], items: Sequence[Any], near: str) -> list[Any]:
    """`function` of each item; many at a time if the URI `near` is remote, where each call waits for a request."""
    if not is_remote(near):
        return [function(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
        return list(pool.map(function, items))


def locate(uri: str) -> tuple[Any, str]:
    """The pyarrow file system that holds a path or URI, and the path on it."""
    if is_remote(uri):
        return _remote(absolute(uri))
    from pyarrow.fs import LocalFileSystem

    return LocalFileSystem(), os.path.abspath(local_path(uri))


def open_file(uri: str, buffer_bytes: int | None = None) -> BinaryIO:
    """Any failure of the storage, now or in a later read, is raised as Unreadable, which no parser takes for damage."""
    with _as_unreadable(uri):
        if is_remote(uri):
            filesystem, path = _remote(uri)
            return io.BufferedReader(_Guarded(filesystem.open_input_file(path), uri), buffer_bytes or _REMOTE_BUFFER)
        return io.BufferedReader(_Guarded(io.FileIO(local_path(uri)), uri), _LOCAL_BUFFER)


class _Guarded(io.RawIOBase):
    def __init__(self, file: Any, uri: str) -> None:
        self._file, self._uri = file, uri

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _as_unreadable(self._uri):
            return int(self._file.readinto(buffer))

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._file.seek(offset, whence))

    def tell(self) -> int:
        return int(self._file.tell())

    def close(self) -> None:
        self._file.close()
        super().close()


@contextmanager
def _as_unreadable(uri: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unreadable(f"cannot read {uri}: {error.strerror or error}") from error


def _local_files(folder: str, recursive: bool, ancestors: frozenset[str]) -> Iterator[Entry]:
    with os.scandir(folder) as scan:
        children = list(scan)
    for child in children:
        if child.is_dir():
            target = os.path.realpath(child.path)
            if recursive and target not in ancestors:
                yield from _local_files(child.path, recursive, ancestors | {target})
        elif child.is_file() and (entry := look_up(local_uri(child.path))):
            yield entry


def local_uri(path: str) -> str:
    # Parquet's strings are UTF-8, and a file name in Shift_JIS is not.
    try:
        path.encode()
    except UnicodeEncodeError:
        return "file://" + quote_from_bytes(os.fsencode(path))
    return path


def _remote(uri: str) -> tuple[Any, str]:
    place, options = split_options(uri)
    scheme, _, rest = place.partition("://")
    authority, _, path = rest.partition("/")
    filesystem, root = _filesystem(f"{scheme}://{authority}/{options}")
    return filesystem, f"{root.rstrip('/')}/{path}".rstrip("/") or "/"


@lru_cache(maxsize=32)
def _filesystem(root_uri: str) -> tuple[Any, str]:
    from pyarrow.fs import FileSystem

    try:
        filesystem, root = FileSystem.from_uri(root_uri)
    except ValueError as error:
        raise UsageError(f"cannot read {root_uri}: {error}") from None
    return filesystem, root
