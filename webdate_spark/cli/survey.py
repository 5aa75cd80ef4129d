"""`webdate survey`."""

from argparse import ArgumentParser, Namespace

from webdate_spark.report.survey import survey
from webdate_spark.report.survey_text import as_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="an output folder of the job")


def run(arguments: Namespace) -> int:
    print(as_text(survey(arguments.folder)))
    return 0
