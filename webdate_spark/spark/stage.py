"""What a site-wide stage hands back to the job."""

from collections.abc import Mapping
from typing import NamedTuple

from pyspark.sql import DataFrame

# By table name. Every table has `site` and `last_seen` (a date); a table that no earlier night wrote is absent.
State = Mapping[str, DataFrame]


class StageResult(NamedTuple):
    #: `page_id` and the stage's output columns, at most one row a page.
    columns: DataFrame
    #: All that later nights should know of tonight's sites, capped per site.
    state: State
