"""`webdate report`: one HTML page on an output folder."""

import argparse
from datetime import date
from pathlib import Path

from webdate_spark.errors import UsageError
from webdate_spark.report.run_report import run_report
from webdate_spark.store.output import Output

_DEFAULT_NAME = "report.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the job's --output")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=f"default: DIR/{_DEFAULT_NAME}")
    parser.add_argument("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="leave out earlier run dates")


def run(arguments: argparse.Namespace) -> int:
    try:
        output = Output(arguments.folder)
        page = run_report(output, arguments.since).encode(errors="replace")
    except OSError as error:
        raise UsageError(f"cannot read {arguments.folder}: {error}") from None
    target = arguments.output or f"{output.folder.uri}/{_DEFAULT_NAME}"
    try:
        with arguments.output.open("wb") if arguments.output else output.folder.create(_DEFAULT_NAME) as file:
            file.write(page)
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error}") from None
    print(target)
    return 0
