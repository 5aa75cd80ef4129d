"""`webdate estimate`: the job."""

import argparse
import sys
from collections.abc import Mapping
from datetime import date
from typing import Any

from webdate_spark.cli.options import add_stage_arguments, names, settings_from

FAILED = 1
TOO_MANY_FAILURES = 3
INTERRUPTED = 130
_UNREADABLE_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--input", required=True, nargs="+", action="extend", metavar="PATH", help="files, folders, globs, path lists")
    add("--output", required=True, metavar="DIR", help="the folder of the tables pages, articles and errors")
    add("--run-date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="the batch's date; today by default")
    add_stage_arguments(parser)
    add("--config", metavar="FILE.toml", help="settings; the flags override them")
    add("--languages", type=names, metavar="ja,…", help="leave out pages in other languages")
    add("--keep", type=names, metavar="COLUMN,…", help="copy these columns of Parquet input to pages")
    add("--redo", action="store_true", help="read the run date's files again, and replace its batches")
    add("--master", metavar="URL", help="Spark's master, as in local[4]; by default spark-submit's, or all cores")


def run(arguments: argparse.Namespace) -> int:
    settings = settings_from(arguments)
    from webdate_spark.spark.job import JobFailed, run_job

    try:
        summary = run_job(
            arguments.input,
            arguments.output,
            settings,
            arguments.run_date,
            spark=arguments.master,
            redo=arguments.redo,
            progress=True,
        )
    except JobFailed as error:
        print(f"webdate: the run failed, and the next one will go on from its checkpoints: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        print("webdate: interrupted; the next run will go on from its checkpoints", file=sys.stderr)
        return INTERRUPTED
    print("\n".join(_summary_lines(summary)))
    if complaint := _too_many_failures(summary, settings.run.max_failure_share):
        print(f"webdate: {complaint}; run.max_failure_share is {settings.run.max_failure_share}", file=sys.stderr)
        return TOO_MANY_FAILURES
    return 0


def _summary_lines(summary: Mapping[str, Any]) -> list[str]:
    counts = summary["counts"]
    lines = [f"note: {notice}" for notice in summary["notices"]]
    lines += [f"will try again: {file['detail']}" for file in summary["unreadable"][:_UNREADABLE_SHOWN]]
    if not summary["batch"]:
        return [*lines, "Nothing new was read; the output is unchanged."]
    dates_on = "dates" in summary["settings"]["stages"]
    figures = [
        ("files read", counts["files"], None),
        ("pages read", counts["pages"], None),
        ("dated", counts["dated"] if dates_on else None, counts["by_source"]),
        ("abstained", counts["abstained"] if dates_on else None, None),
        ("failed", counts["failed"], counts["errors"]),
        ("articles", counts["articles"] or None, None),
        ("feeds", counts["feeds"] or None, {"entries": counts["feed_entries"]}),
        *(
            (name.replace("_", " "), sum(counts[name].values()) or None, counts[name])
            for name in ("skipped_records", "skipped_files", "missed_templates")
        ),
        ("unreadable files", len(summary["unreadable"]) or None, None),
    ]
    for name, total, parts in figures:
        if total is not None:
            shown = ", ".join(f"{kind} {count:,}" for kind, count in (parts or {}).items())
            lines.append(f"{name:17}{total:>12,}  {shown}".rstrip())
    rate = counts["pages"] / summary["seconds"]
    where = f"run_date={summary['run_date']}/{summary['batch']}"
    return [*lines, f"Wrote {where} in {summary['seconds']:.1f} s, {rate:,.1f} pages a second."]


def _too_many_failures(summary: Mapping[str, Any], share: float) -> str | None:
    counts, unreadable = summary["counts"], len(summary["unreadable"])
    records = counts["pages"] + counts["feeds"] + counts["failed"] + counts["skipped_records"].get("language", 0)
    if counts["failed"] > share * records:
        return f"{counts['failed']:,} of {records:,} records failed"
    if unreadable > share * (counts["files"] + unreadable):
        return f"{unreadable:,} of {counts['files'] + unreadable:,} files were unreadable"
    return None
