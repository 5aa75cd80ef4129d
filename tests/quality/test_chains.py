import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from webdate_spark.quality.chains import follow_parents, furthest_ancestors


def test_a_chain_ends_at_its_first_page_or_outside_the_block():
    assert furthest_ancestors([1, 2, 3, 4, 5], [1, 1, 2, 9, 4], [0.0] * 5) == [1, 1, 1, 9, 9]


def test_a_ring_ends_at_its_likeliest_top_page():
    assert furthest_ancestors([1, 2, 3, 4], [3, 1, 2, 3], [0.0, 1.0, 0.0, 5.0]) == [2, 2, 2, 2]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 30)), min_size=1, max_size=30), st.integers(1, 9))
def test_the_result_does_not_depend_on_the_batches(rows, batch_rows):
    blocks, parents = zip(*sorted(rows, key=lambda row: row[0]), strict=True)
    table = pa.table({"block": blocks, "key": range(len(rows)), "parent": parents, "top_margin": [0.0] * len(rows)})
    whole, pieces = (pa.Table.from_batches(follow_parents(table.to_batches(size), 4)) for size in (None, batch_rows))
    assert pieces.to_pydict() == whole.to_pydict()
    assert whole["key"] == table["key"]


def test_a_huge_folder_is_never_held_whole():
    read = 0

    def batches():
        nonlocal read
        for start in range(0, 10_000, 50):
            read += 50
            keys = list(range(start, start + 50))
            yield pa.record_batch({"block": [0] * 50, "key": keys, "parent": keys, "top_margin": [0.0] * 50})

    written = 0
    for batch in follow_parents(batches(), window=200):
        assert read - written <= 250
        written += len(batch)
    assert written == 10_000
