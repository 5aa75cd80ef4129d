"""What a run's results depend on, besides its input."""

import json
import platform
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import xxhash

from webdate_spark.models.files import SHIPPED
from webdate_spark.settings import Settings

_LIBRARIES = ("webdate-spark", "pyarrow", "turbohtml", "fastwarc", "sudachidict-core")


def provenance(settings: Settings) -> dict[str, Any]:
    """`settings` and `versions`, as a run's summary holds them."""
    plain = json.loads(json.dumps(asdict(settings)))
    folders = [*sorted(SHIPPED.iterdir()), *(Path(text) for text in _strings(plain) if text.startswith("/"))]
    models = xxhash.xxh3_64()
    for folder in folders:
        if (folder / "model.json").is_file():
            for file in sorted(filter(Path.is_file, folder.iterdir())):
                models.update(file.read_bytes())
    versions = {name: version(name) for name in _LIBRARIES}
    return {
        "settings": plain,
        "versions": versions | {"python": platform.python_version(), "models": models.hexdigest()},
    }


def fingerprint(run: dict[str, Any], schema: object) -> str:
    """Equal for runs that would scan a page alike."""
    return xxhash.xxh3_64_hexdigest(json.dumps([_deciding(run), str(schema)], sort_keys=True).encode())


def differences(run: dict[str, Any], earlier: dict[str, Any]) -> list[str]:
    now, before = _deciding(run), _deciding(earlier)
    return [name for name in now if name in before and now[name] != before[name]]


def _deciding(run: dict[str, Any]) -> dict[str, Any]:
    settings = {name: value for name, value in run["settings"].items() if name != "run"}
    return settings | {"models": run["versions"]["models"], "release": run["versions"]["webdate-spark"]}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
