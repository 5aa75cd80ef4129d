"""Schemes as model folders."""

import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from webdate_spark.errors import UsageError
from webdate_spark.models.files import SHIPPED, Folder, load_arrays, load_model, save_model
from webdate_spark.topics.features import Vocabulary
from webdate_spark.topics.frequency import FrequencyScheme
from webdate_spark.topics.linear import LinearScheme
from webdate_spark.topics.retrieval import RetrievalScheme
from webdate_spark.topics.scheme import Scheme
from webdate_spark.topics.text import KIND

METHODS: dict[str, type[Scheme]] = {kind.method: kind for kind in (LinearScheme, FrequencyScheme, RetrievalScheme)}


def save_scheme(scheme: Scheme, folder: Folder, vocabulary_in: str | None = None) -> None:
    """`vocabulary_in` names the folder, beside this one, of a linear scheme with the same vocabulary."""
    body, arrays = scheme.parts()
    if vocabulary_in and isinstance(scheme, LinearScheme):
        shared = scheme.vocabulary.arrays()
        body, arrays = body | {"vocabulary_in": vocabulary_in}, {n: a for n, a in arrays.items() if n not in shared}
    head = {"method": scheme.method, "languages": scheme.languages, "labels": scheme.labels}
    try:
        save_model(folder, KIND, head | body, arrays)
    except OSError as error:
        raise UsageError(f"cannot write the model to {folder}: {error.strerror}") from None


def load_scheme(folder: Folder) -> Scheme:
    """Read once, and again when its files change."""
    path = Path(folder).resolve()
    if path.parent == SHIPPED.resolve():
        return shipped_scheme(path.name)
    files = (path / "model.json", path / "arrays.npz")
    return _load(path, *(file.stat().st_mtime_ns for file in files if file.is_file()))


@cache
def shipped_scheme(name: str) -> LinearScheme:
    scheme = _read(SHIPPED / name, _ShippedScheme)
    assert isinstance(scheme, _ShippedScheme)
    scheme.name = name
    return scheme


class _ShippedScheme(LinearScheme):
    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        # Every worker has the package, so the name is all that needs sending.
        return shipped_scheme, (self.name,)


@lru_cache(maxsize=8)
def _load(path: Path, *_stamps: int) -> Scheme:
    return _read(path, LinearScheme)


def _read(path: Path, linear: type[LinearScheme]) -> Scheme:
    body = load_model(path, KIND)
    try:
        if body["method"] != linear.method:
            return METHODS[body["method"]].from_parts(body, load_arrays(path))
        return linear.from_parts(body, load_arrays(path), _shared_vocabulary(path, body.get("vocabulary_in")))
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        raise UsageError(f"the model in {path} is damaged or incomplete: {error}") from None


def _shared_vocabulary(path: Path, name: str | None) -> Vocabulary | None:
    if name is None:
        return None
    if "vocabulary_in" in load_model(path.parent / name, KIND):
        raise ValueError(f"{name} has no vocabulary of its own")
    owner = load_scheme(path.parent / name)
    if not isinstance(owner, LinearScheme):
        raise ValueError(f"{name} is no linear scheme")
    return owner.vocabulary
