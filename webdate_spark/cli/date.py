"""`webdate date FILE...`"""

import argparse
from dataclasses import replace

from webdate_spark.api import estimate_record
from webdate_spark.cli.pages import add_page_arguments, print_pages
from webdate_spark.settings import load_settings

add_arguments = add_page_arguments


def run(arguments: argparse.Namespace) -> int:
    return print_pages(arguments, replace(load_settings(arguments.config), stages=("dates",)), estimate_record)
