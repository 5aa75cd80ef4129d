"""The `webdate` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments) -> int`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from webdate_spark.errors import UsageError

# Only the chosen command's module is imported, so dating one file never pays for Spark or scikit-learn.
COMMANDS = {
    "date": "print each page's dates as JSON lines (the default command)",
    "analyze": "print each page's dates, quality and subjects as JSON lines",
    "classify": "print the subjects of texts",
    "explain": "show why a page got its date",
    "estimate": "run the job: a crawl in, Parquet tables out",
    "train dates": "fit a date model to labelled pages, or to a crawl's feeds",
    "train topics": "fit a subject scheme to labelled texts or pages",
    "train quality": "fit the quality models to labelled pages",
    "evaluate dates": "score or cross-validate a date model",
    "evaluate routes": "score feeds, templates, site evidence and article splitting",
    "evaluate topics": "score the subject classifiers",
    "evaluate quality": "score junk, usefulness, profile classes and page groups",
    "survey": "print the survey tables for an output folder",
    "report": "write an HTML report on an output folder",
    "pack": "pack the environment for spark-submit --archives",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] in ("-h", "--help"):
        print(_usage())
        return 0 if words else 2
    if words == ["--version"]:
        from importlib.metadata import version

        print(version("webdate-spark"))
        return 0
    command, rest = _split_command(words)
    if command not in COMMANDS:
        print(_usage(command), file=sys.stdout if {"-h", "--help"} & set(rest) else sys.stderr)
        return 0 if {"-h", "--help"} & set(rest) else 2
    module = import_module(f"{__name__}.{command.replace(' ', '_')}")
    parser = argparse.ArgumentParser(prog=f"webdate {command}", description=COMMANDS[command])
    module.add_arguments(parser)
    try:
        status: int = module.run(parser.parse_args(rest))
    except UsageError as error:
        print(f"webdate: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        return 0
    return status


def _split_command(words: list[str]) -> tuple[str, list[str]]:
    if " ".join(words[:2]) in COMMANDS and len(words) > 1:
        return " ".join(words[:2]), words[2:]
    if any(words[0] == command.split()[0] for command in COMMANDS):
        return words[0], words[1:]
    # A bare word that is no file is a mistyped command.
    return (words[0], words[1:]) if words[0].isalpha() and not os.path.exists(words[0]) else ("date", words)


def _usage(prefix: str = "") -> str:
    names = [name for name in COMMANDS if name.startswith(prefix)] or list(COMMANDS)
    lines = [f"  {name:17} {COMMANDS[name]}" for name in names]
    return "\n".join(["usage: webdate [COMMAND] ARGUMENTS; COMMAND --help lists the arguments", "", *lines])
