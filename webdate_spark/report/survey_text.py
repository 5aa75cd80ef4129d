"""The survey as plain text."""

from collections.abc import Iterable

from webdate_spark.report.survey import Table


def as_text(tables: Iterable[Table]) -> str:
    return "\n\n".join(map(_table_text, tables))


def _table_text(table: Table) -> str:
    rows = [table.columns, *table.rows]
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, others)]) for name, *cells in rows]
    return "\n".join([table.title, *(f"  {line}" for line in lines)])
