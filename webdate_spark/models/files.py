"""A model is a folder: `model.json`, and `arrays.npz` when it has arrays. Neither can hold code."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from webdate_spark.errors import UsageError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"

Folder = str | os.PathLike[str]


def save_model(folder: Folder, kind: str, body: Mapping[str, Any], arrays: Mapping[str, Any] | None = None) -> None:
    path = Path(folder)
    path.mkdir(parents=True, exist_ok=True)
    if arrays:
        import numpy as np

        np.savez_compressed(path / "arrays.npz", allow_pickle=False, **arrays)
    text = json.dumps({"format_version": FORMAT_VERSION, "kind": kind, **body}, ensure_ascii=False, indent=0)
    (path / "model.json").write_text(text + "\n", encoding="utf-8")


def load_model(folder: Folder, kind: str) -> dict[str, Any]:
    """The body that `save_model` was given. Reading it needs no NumPy, which keeps a first answer quick."""
    try:
        body: dict[str, Any] = json.loads((Path(folder) / "model.json").read_bytes())
        version, found = body.pop("format_version"), body.pop("kind")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{folder} is not a model's folder: {error}") from None
    if version > FORMAT_VERSION:
        raise UsageError(f"the model in {folder} has format {version}; upgrade webdate-spark to read it")
    if found != kind:
        raise UsageError(f"{folder} holds a {found} model, where a {kind} model is needed")
    return body


def load_arrays(folder: Folder) -> dict[str, Any]:
    import numpy as np

    with np.load(Path(folder) / "arrays.npz", allow_pickle=False) as arrays:
        return dict(arrays)
