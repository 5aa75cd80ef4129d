"""`webdate pack`: this package and all that it needs, as an archive for `spark-submit --archives`."""

import argparse
import io
import os
import platform
import shlex
import sys
import tarfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from isal import igzip
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import webdate_spark
from webdate_spark.errors import UsageError

_OWN_NAME = "webdate-spark"
# A worker must use the pyspark that comes with its Spark.
_LEFT_OUT = {"pyspark", "py4j"}
_LAUNCHER = """#!/bin/sh
# The libraries beside this script were built for {python} on {machine}.
PYTHONPATH="$(cd "$(dirname "$0")/../lib" && pwd)${{PYTHONPATH:+:$PYTHONPATH}}"
export PYTHONPATH
for python in "$WEBDATE_PYTHON" {own_python} {python}; do
    command -v "$python" >/dev/null && exec "$python" -s "$@"
done
echo "webdate: this machine has no {python}; install it, or set WEBDATE_PYTHON to its path" >&2
exit 127
"""
# spark-submit wants a file, and an install has no jobs/ folder.
_JOB = """import sys

from webdate_spark.cli import main

sys.exit(main(["estimate", *sys.argv[1:]]))
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", nargs="?", type=Path, default=Path("webdate.tar.gz"), help="default: %(default)s")
    parser.add_argument(
        "--with", dest="others", nargs="+", default=[], metavar="NAME", help="more installed distributions to pack"
    )


def run(arguments: argparse.Namespace) -> int:
    archive: Path = arguments.archive
    if not archive.name.endswith(".tar.gz"):
        raise UsageError(f"name the archive NAME.tar.gz, by which Spark knows to unpack it, not {archive}")
    distributions = needed([_OWN_NAME, *arguments.others])
    job = archive.with_name(archive.name.removesuffix(".tar.gz") + "-job.py")
    draft = archive.with_name(archive.name + ".part")
    try:
        _write(draft, distributions)
        draft.replace(archive)
        job.write_text(_JOB)
    except OSError as error:
        raise UsageError(f"cannot write {archive}: {error}") from None
    finally:
        draft.unlink(missing_ok=True)
    print(f"Packed {len(distributions)} distributions, {archive.stat().st_size / 1e6:.0f} MB. Run the job with:\n")
    print(f"  PYSPARK_DRIVER_PYTHON={shlex.quote(sys.executable)} PYSPARK_PYTHON=./environment/bin/python \\")
    print(f"  spark-submit --master URL --archives {shlex.quote(f'{archive}#environment')} \\")
    print(f"    {shlex.quote(str(job))} --input PATH --output DIR")
    return 0


def needed(names: Iterable[str]) -> dict[str, metadata.Distribution]:
    """These installed distributions and, in turn, those that they require."""
    found = {}
    seen = set()
    waiting = [(str(canonicalize_name(name)), "") for name in names]
    while waiting:
        name, extra = waiting.pop()
        if name in _LEFT_OUT or (name, extra) in seen:
            continue
        seen.add((name, extra))
        try:
            found[name] = metadata.distribution(name)
        except (metadata.PackageNotFoundError, ValueError):
            raise UsageError(f"cannot pack {name}: it is not installed for {sys.executable}") from None
        for requirement in map(Requirement, found[name].requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": extra}):
                waiting += [(canonicalize_name(requirement.name), wanted) for wanted in ("", *requirement.extras)]
    return found


def _write(path: Path, distributions: dict[str, metadata.Distribution]) -> None:
    files = {name: source for key, one in distributions.items() for name, source in _files(key, one)}
    python = f"python{sys.version_info.major}.{sys.version_info.minor}"
    own_python = shlex.quote(os.path.realpath(sys.executable))
    launcher = _LAUNCHER.format(python=python, own_python=own_python, machine=f"{sys.platform} {platform.machine()}")
    with igzip.open(path, "wb") as zipped, tarfile.open(fileobj=zipped, mode="w", dereference=True) as tar:
        for name, source in sorted(files.items()):
            tar.add(source, f"lib/{name}")
        entry = tarfile.TarInfo("bin/python")
        entry.size, entry.mode = len(launcher.encode()), 0o755
        tar.addfile(entry, io.BytesIO(launcher.encode()))


def _files(name: str, distribution: metadata.Distribution) -> Iterator[tuple[str, Path]]:
    """Each file's place below site-packages, and where it is now."""
    if name == _OWN_NAME:
        # An editable install lists none of the package's files.
        package = Path(webdate_spark.__file__).parent
        files = {str(file.relative_to(package.parent)): file for file in package.rglob("*")}
        listed = [file for file in distribution.files or () if file.parts[0].endswith((".dist-info", ".egg-info"))]
    elif distribution.files is None:
        raise UsageError(f"cannot pack {name}: its installer left no list of files; install it with pip")
    else:
        files, listed = {}, distribution.files
    files |= {str(file): Path(file.locate()) for file in listed if file.parts[0] != ".."}
    return ((place, file) for place, file in files.items() if file.suffix != ".pyc" and file.is_file())
