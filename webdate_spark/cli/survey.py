"""`webdate survey`."""

from argparse import ArgumentParser, Namespace

from webdate_spark.errors import UsageError
from webdate_spark.report.survey import survey
from webdate_spark.report.survey_text import as_text
from webdate_spark.store.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="an output folder of the job")


def run(arguments: Namespace) -> int:
    output = Output(arguments.folder)
    if not output.runs:
        raise UsageError(f"{output.folder.uri} holds no finished run; give the folder that was the job's --output")
    print(as_text(survey(output, output.runs)))
    if not any("quality" in run["settings"]["stages"] for run in output.runs):
        print("\nThe other tables need a run with the quality stage.")
    return 0
