import gzip
import random
import tracemalloc

import pytest
from crawl.warcs import PACKINGS, arc_records, by_record, outline, page, read_bytes, response, responses, url, wacz

from webdate_spark import crawl
from webdate_spark.settings import load_settings


def with_second(second, pack=b"".join):
    first, _, third = responses(3)
    return pack([first, second, third])


@pytest.mark.parametrize("packing", ["plain", "gzip by record", "gzip whole"])
@pytest.mark.parametrize("off_by", [-300, -2, 3, 300, 10**6, 10**12])
def test_a_false_length_loses_no_page(tmp_path, packing, off_by):
    items = read_bytes(tmp_path, with_second(response(page(1), target=url(1), off_by=off_by), PACKINGS[packing]))
    assert [item.body.rstrip() for item in items] == [page(0), page(1), page(2)]
    assert [crawl.read_record(*item.locator) for item in items] == items


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda one: b"XX" + one[2:], "damaged_record"),
        (lambda one: one[:90], "damaged_record"),
        (lambda one: one[:500], "short_record"),
        (lambda one: one.replace(b"HTTP/1.1", b"HXXP/1.1"), "damaged_record"),
    ],
)
def test_a_damaged_record_is_one_failure_with_its_url(tmp_path, spoil, reason):
    items = read_bytes(tmp_path, with_second(spoil(responses(2)[1])))
    assert outline(items) == [0, reason, 2]
    assert items[1].url == url(1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda member: member[:400] + b"x" * 40 + member[440:],
        lambda member: member[:-8] + b"xxxx" + member[-4:],
        lambda member: member[:400],
    ],
)
def test_reading_goes_on_after_a_damaged_gzip_member(tmp_path, spoil):
    first, second, third = map(gzip.compress, responses(3))
    items = read_bytes(tmp_path, first + spoil(second) + third)
    assert outline(items) == [0, "damaged_record", 2]
    assert (items[1].url, *items[1].locator[1:]) == (url(1), len(first), len(spoil(second)))


def test_an_arc_whose_first_member_is_damaged_is_still_read(tmp_path):
    content = by_record(arc_records(2))
    assert outline(read_bytes(tmp_path, content[:12] + b"xxxx" + content[16:], "a.arc.gz")) == ["damaged_record", 0, 1]


@pytest.mark.parametrize(
    ("packing", "expected"),
    [
        ("plain", [0, 1, "short_record"]),
        *((name, [0, 1, 2, "truncated_file"]) for name in ("gzip by record", "gzip whole")),
    ],
)
def test_a_file_that_ends_early_says_so(tmp_path, packing, expected):
    assert outline(read_bytes(tmp_path, PACKINGS[packing](responses(3))[:-100])) == expected


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.warc", b"<html>404 Not Found</html>", "not_a_crawl"),
        ("a.warc.gz", gzip.compress(b"plain words " * 99), "not_a_crawl"),
        ("a.wacz", wacz({"a.warc": b"".join(responses(2))})[:-40], "damaged_file"),
        ("a.wacz", wacz({}), "not_a_crawl"),
        ("a.parquet", b"PAR1 and no footer", "damaged_file"),
    ],
)
def test_a_file_that_is_not_what_its_name_says_is_one_failure(tmp_path, name, content, reason):
    assert outline(read_bytes(tmp_path, content, name)) == [reason]


def test_a_file_that_vanishes_or_grows_is_to_be_tried_again(tmp_path):
    path = tmp_path / "a.warc"
    path.write_bytes(responses(1)[0])
    (unit,) = crawl.list_inputs([str(path)]).units
    path.write_bytes(b"".join(responses(2)))
    with pytest.raises(crawl.Unreadable, match="changed"):
        list(crawl.read(unit))
    path.unlink()
    with pytest.raises(crawl.Unreadable, match="No such file"):
        list(crawl.read(unit))


@pytest.mark.parametrize("bomb", ["record", "body", "junk"])
def test_a_bomb_costs_little_memory_and_no_other_page(tmp_path, bomb):
    megabytes = gzip.compress(b"a" * (1 << 20)) * 60
    first, _, third = map(gzip.compress, responses(3))
    middle = {
        "record": gzip.compress(response(b"<p>", off_by=60 << 20)[:-4]) + megabytes,
        "body": gzip.compress(response(gzip.compress(b"a" * (60 << 20), 1))),
        "junk": megabytes,
    }[bomb]
    tracemalloc.start()
    items = read_bytes(tmp_path, first + middle + third, settings=load_settings({"limits": {"max_bytes": 1 << 20}}))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outline(items) == [0, "damaged_record" if bomb == "junk" else "max_bytes", 2]
    assert peak < 12 << 20


def spoiled(content, chance):
    start, size = chance.randrange(4, len(content)), chance.choice([1, 1, 8, 200])
    filler = chance.choice([b"", chance.randbytes(size), bytes(size)])
    return content[:start] + filler + content[start + size :], start, start + size


@pytest.mark.parametrize("seed", range(150))
def test_damage_to_a_gzip_member_costs_only_that_member_and_is_never_a_page(tmp_path, seed):
    members = [gzip.compress(one, mtime=0) for one in responses(6)]
    content, start, end = spoiled(b"".join(members), random.Random(seed))
    items = read_bytes(tmp_path, content)
    bodies = {item.url: item.body for item in items if isinstance(item, crawl.Record)}
    failures = [item.reason for item in items if isinstance(item, crawl.Failure)]
    place = 0
    for number, member in enumerate(members):
        if place + len(member) <= start or place >= end:
            assert bodies[url(number)] == page(number)
        elif bodies.get(url(number)) != page(number):
            assert failures
            assert url(number) not in bodies or "truncated_file" in failures
        place += len(member)
    assert set(bodies) <= set(map(url, range(6)))


@pytest.mark.parametrize("packing", PACKINGS)
def test_any_damage_gives_rows_with_unique_locators_that_read_back(tmp_path, packing):
    for seed in range(40):
        content = PACKINGS[packing](responses(6) if seed % 2 else arc_records(6))
        items = read_bytes(tmp_path, spoiled(content, random.Random(seed))[0])
        rows = [item for item in items if not isinstance(item, crawl.Skipped)]
        assert rows
        assert len({row.locator.offset for row in rows}) == len(rows)
        assert all(crawl.read_record(*row.locator) == row for row in rows if isinstance(row, crawl.Record))
