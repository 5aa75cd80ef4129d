"""Flags that override the settings file."""

import argparse
from dataclasses import replace

from webdate_spark.settings import Settings, load_settings

_OVERRIDES = ("stages", "with_text", "languages", "keep")


def names(text: str) -> list[str]:
    found = [name.strip() for name in text.split(",") if name.strip()]
    if not found:
        raise argparse.ArgumentTypeError("give one or more names, with commas between them")
    return list(dict.fromkeys(found))


def add_stage_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stages", type=names, metavar="dates,quality,topics", help="the stages to run; all by default"
    )
    parser.add_argument("--with-text", action="store_true", help="add each page's main text")


def settings_from(arguments: argparse.Namespace) -> Settings:
    given = {name: value for name in _OVERRIDES if (value := getattr(arguments, name, None))}
    checked = load_settings(given)
    return replace(load_settings(arguments.config), **{name: getattr(checked, name) for name in given})
