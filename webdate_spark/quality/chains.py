"""Follow parents to the end of a chain, which joins alone could do only in a number of rounds."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import pyarrow as pa

# The most pages of one folder that are held at a time.
WINDOW = 50_000


def follow_parents(batches: Iterable[pa.RecordBatch], window: int = WINDOW) -> Iterator[pa.RecordBatch]:
    """Rows come sorted by `block`, and leave with their furthest ancestor in that block as their `parent`."""
    held: list[pa.RecordBatch] = []
    open_block, open_rows = None, 0
    for batch in batches:
        # Rows are let go only where a block or a window ends, so the result does not depend on the batches.
        end = done = 0
        for block, run in groupby(batch["block"].to_pylist()):
            if block != open_block:
                open_block, open_rows, done = block, 0, end
            length = len(list(run))
            end += length
            open_rows += length
            if open_rows >= window:
                open_rows %= window
                done = end - open_rows
        if done:
            yield from _resolved([*held, batch.slice(0, done)], window)
            held = []
        held.append(batch.slice(done))
    if held:
        yield from _resolved(held, window)


def _resolved(batches: list[pa.RecordBatch], window: int) -> list[pa.RecordBatch]:
    table = pa.Table.from_batches(batches)
    blocks, keys, parents, margins = (table[name].to_pylist() for name in ("block", "key", "parent", "top_margin"))
    end = 0
    for _, run in groupby(blocks):
        start, end = end, end + len(list(run))
        for first in range(start, end - 1, window):
            part = slice(first, min(first + window, end))
            parents[part] = furthest_ancestors(keys[part], parents[part], margins[part])
    place = table.schema.get_field_index("parent")
    return table.set_column(place, table.field(place), pa.array(parents, pa.int64())).to_batches()


def furthest_ancestors(keys: list[int], parents: list[int], margins: list[float]) -> list[int]:
    """A ring of pages ends at the one that looks most like a top page; among equals, at the first."""
    row_of = {key: row for row, key in enumerate(keys)}
    ends: dict[int, int] = {}
    for key in keys:
        path: dict[int, None] = {}
        while key in row_of and key not in ends and key not in path:
            path[key] = None
            key = parents[row_of[key]]
        if key in path:
            walked = list(path)
            key = max(walked[walked.index(key) :], key=lambda page: (margins[row_of[page]], -row_of[page]))
        ends.update(dict.fromkeys(path, ends.get(key, key)))
    return [ends[key] for key in keys]
