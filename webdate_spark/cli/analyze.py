"""`webdate analyze FILE...`"""

import argparse

from webdate_spark.api import analyze_record
from webdate_spark.cli.options import add_stage_arguments, settings_from
from webdate_spark.cli.pages import add_page_arguments, print_pages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_page_arguments(parser)
    add_stage_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return print_pages(arguments, settings_from(arguments), analyze_record)
