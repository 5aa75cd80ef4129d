"""A folder on a local disk, HDFS or an object store."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pyarrow import fs

from webdate_spark.crawl import storage

_THREADS = 16


class Folder:
    """Names are relative to the folder, and use `/`."""

    def __init__(self, uri: str) -> None:
        self.uri = storage.absolute(uri)
        self.is_local = not storage.is_remote(self.uri)
        self.filesystem, root = storage.locate(self.uri)
        self._root = root.rstrip("/")
        self._has_folders = self.is_local or self.filesystem.type_name == "hdfs"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Folder, (self.uri,)

    def path(self, name: str) -> str:
        return f"{self._root}/{name}"

    def spark_uri(self, name: str) -> str:
        if self.is_local:
            return f"file://{self.path(name)}"
        return f"{storage.split_options(self.uri)[0].replace('s3://', 's3a://', 1)}/{name}"

    def exists(self, name: str) -> bool:
        return bool(self.filesystem.get_file_info(self.path(name)).type != fs.FileType.NotFound)

    def children(self, name: str) -> list[str]:
        selector = fs.FileSelector(self.path(name), allow_not_found=True)
        return sorted(entry.base_name for entry in self.filesystem.get_file_info(selector))

    def files(self, name: str) -> list[str]:
        """Every file below `name`."""
        entries = self.filesystem.get_file_info(fs.FileSelector(self.path(name), allow_not_found=True, recursive=True))
        return sorted(entry.path.removeprefix(self._root + "/") for entry in entries if entry.is_file)

    def create(self, name: str) -> Any:
        self._make_parent(name)
        return self.filesystem.open_output_stream(self.path(name))

    def read_json(self, names: Iterable[str]) -> list[Any]:
        def read(name: str) -> Any:
            with self.filesystem.open_input_stream(self.path(name)) as file:
                return json.loads(file.read())

        with ThreadPoolExecutor(_THREADS) as threads:
            return list(threads.map(read, names))

    def write_json(self, name: str, value: Any) -> None:
        """The file appears whole or not at all, as an upload to an object store does by itself."""
        content = json.dumps(value, indent=1).encode() + b"\n"
        draft = f"{name}.draft" if self._has_folders else name
        with self.create(draft) as file:
            file.write(content)
        if draft != name:
            self.flush([draft])
            self.filesystem.move(self.path(draft), self.path(name))

    def flush(self, names: Iterable[str]) -> None:
        """Make files survive a power cut."""
        for name in names if self.is_local else ():
            with open(self.path(name), "rb") as file:
                os.fsync(file.fileno())

    def move(self, source: str, target: str) -> None:
        """Move a folder, or what an earlier try left of it. Only an object store takes more than one step."""
        if not self._has_folders:
            names = self.files(source)
            targets = [self.path(target + name.removeprefix(source)) for name in names]
            with ThreadPoolExecutor(_THREADS) as threads:
                list(threads.map(self.filesystem.move, map(self.path, names), targets))
            self.delete(source)
        elif self.exists(source):
            self._make_parent(target)
            self.filesystem.move(self.path(source), self.path(target))

    def delete(self, name: str) -> None:
        """Delete a folder, if it is there."""
        if self.exists(name):
            self.filesystem.delete_dir(self.path(name))

    def _make_parent(self, name: str) -> None:
        if self._has_folders:
            self.filesystem.create_dir(self.path(name).rpartition("/")[0])
