import random
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webdate_spark.dates.grammar import find_dates, read_url, read_value
from webdate_spark.dates.grammar.mention import exists
from webdate_spark.training.dates.spelling import phrases, spell


def days(mentions):
    return [reading[:3] for mention in mentions for reading in mention.readings]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2021年3月9日", (2021, 3, 9)),
        ("２０２１年３月９日", (2021, 3, 9)),
        ("２０２１／０３／０９", (2021, 3, 9)),
        ("二〇〇三年十二月二十六日", (2003, 12, 26)),
        ("明治45年7月30日", (1912, 7, 30)),
        ("大正十二年九月一日", (1923, 9, 1)),
        ("昭和64年1月7日", (1989, 1, 7)),
        ("令和元年5月1日", (2019, 5, 1)),
        ("H29.9.21", (2017, 9, 21)),
        ("㍻29年9月21日", (2017, 9, 21)),
        ("令和5（2023）年4月3日", (2023, 4, 3)),
        ("2023年（令和5年）4月3日", (2023, 4, 3)),
        ("2021\x1f年\x1f3\x1f月\x1f9\x1f日", (2021, 3, 9)),
        ("12月19日", (0, 12, 19)),
        ("2021年3月", (2021, 3, 0)),
        ("3月 9, 2021", (2021, 3, 9)),
        ("9 3月 2021", (2021, 3, 9)),
        ("公開日：Mar. 9, 2021", (2021, 3, 9)),
        ("2021년 3월 9일", (2021, 3, 9)),
        ("民國110年3月9日", (2021, 3, 9)),
        ("2021-03-09T10:00:00+09:00", (2021, 3, 9)),
        ("Tue, 9 Mar 2021 10:00:00 +0900", (2021, 3, 9)),
        ("Tue Mar  9 10:00:00 JST 2021", (2021, 3, 9)),
        ("March 9th, 2021", (2021, 3, 9)),
        ("Episode 12 March 9, 2021", (2021, 3, 9)),
        ("le 19 décembre", (0, 12, 19)),
        ("9. März 2021", (2021, 3, 9)),
        ("1er août 2021", (2021, 8, 1)),
        ("ngày 9 tháng 3 năm 2021", (2021, 3, 9)),
        ("9 de marzo de 2021", (2021, 3, 9)),
        ("9 марта 2021", (2021, 3, 9)),
        ("9 مارس 2021", (2021, 3, 9)),
        ("2021. március 9.", (2021, 3, 9)),
        ("29.02.2020", (2020, 2, 29)),
    ],
)
def test_a_date_is_read_inside_a_sentence(text, day):
    assert days(find_dates(f"記事 {text} です")) == [day]


@pytest.mark.parametrize(
    "text",
    [
        "version 10.12.16",
        "v2.10.12",
        "192.168.10.12",
        "10.0.0.1",
        "電話 03-12-1234",
        "03-1234-5678",
        "0120-12-2020",
        "¥12.10.20",
        "1,980円",
        "ISBN 4-06-12-2",
        "2月30日",
        "2021年2月29日",
        "2021-13-01",
        "平成40年1月1日",
        "0001-01-01T00:00:00Z",
    ],
)
def test_other_numbers_are_no_days(text):
    assert [day for day in days(find_dates(text)) if day[2]] == []


def test_an_ambiguous_date_has_a_reading_per_order():
    assert set(days(find_dates("09/04/12"))) == {(2009, 4, 12), (2012, 4, 9), (2012, 9, 4)}


@pytest.mark.parametrize(
    ("text", "ago"),
    [
        ("3日前", 72),
        ("5時間前", 5),
        ("2 days ago", 48),
        ("vor 3 Stunden", 3),
        ("il y a 2 jours", 48),
        ("昨日 10:30", 24),
    ],
)
def test_relative_dates(text, ago):
    assert [mention.ago for mention in find_dates(text)] == [timedelta(hours=ago)]


@pytest.mark.parametrize("value", ["1615284000", "1615284000000", "20210309", "20210309T100000Z", "2021/3/9 10:00"])
def test_machine_values(value):
    assert days([read_value(value)]) == [(2021, 3, 9)]


@pytest.mark.parametrize(
    ("time", "clock"),
    [
        ("T22:15:07.120-05:00", (22, 15, 7, -300)),
        (" 22:15 GMT+9", (22, 15, 0, 540)),
        (" 22:15 (UTC-5)", (22, 15, 0, -300)),
        (" 22:15 GMT+5:30", (22, 15, 0, 330)),
        (". 오후 3:30", (15, 30, 0, None)),
        (" 10:00-12:00", (10, 0, 0, None)),
        (" 8:30 pm ET", None),
    ],
)
def test_a_time_keeps_its_offset(time, clock):
    assert read_value(f"2021-03-09{time}").clock == clock


@pytest.mark.parametrize(
    "path", ["/2021/03/09/a", "/news/20210309.html", "/2021/0309/", "/a_2021_03_09", "/?d=2021-03-09"]
)
def test_urls(path):
    assert days(read_url(path)) == [(2021, 3, 9)]


def test_numbered_folders_are_no_date():
    assert read_url("/1/8/13/4/index.html") == []


def test_a_skipped_span_hides_only_dates_that_start_in_it():
    text = "2020-01-01 a 2020-02-02 b 2020-03-03 c 2020-04-04"
    assert days(find_dates(text, skipped=[(15, 30)])) == [(2020, 1, 1), (2020, 2, 2), (2020, 4, 4)]


@pytest.mark.parametrize("spelling", sorted({*phrases("ja")["spellings"], *phrases("en")["spellings"]}))
def test_every_spelling_of_a_day_reads_back(spelling):
    chance = random.Random(spelling)
    for _ in range(100):
        day = date(1990, 1, 1) + timedelta(days=chance.randrange(15_000))
        assert day.timetuple()[:3] in days(find_dates(f"掲載 {spell(day, spelling, chance)} 総務課"))


PIECES = [
    *"0123456789０９٣/.-:,+TZ() \n\x1f年月日時分前元十廿〇千㍻HR월일",
    *(
        "2021",
        "12",
        "31",
        "00",
        "0000",
        "99999",
        "平成",
        "令和",
        "March",
        "of",
        "th",
        "ago",
        "days",
        "JST",
        "昨日",
        "pm",
        "²",
    ),
]


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_real_days_in_order(text):
    mentions = find_dates(text)
    edges = [edge for mention in mentions for edge in mention[:2]]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
    for year, month, day in days([*mentions, *read_url(text), *filter(None, [read_value(text)])]):
        assert exists(year, month or 1, day or 1)
