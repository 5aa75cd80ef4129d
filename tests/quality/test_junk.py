import tomllib
from pathlib import Path

import pytest

from webdate_spark import analyze
from webdate_spark.errors import UsageError
from webdate_spark.settings.quality import PERSONAL_REASONS, REASONS

WRITTEN = tomllib.loads(Path(__file__).with_name("junk_pages.toml").read_text(encoding="utf-8"))
PAGES = WRITTEN["pages"]
ARTICLE = (
    "<title>潮の満ち引き</title>"
    + "<p>潮の満ち引きは、月と太陽の引力によって海面が周期的に上下する現象であり、満潮は一日に二度ある。</p>" * 30
)


def judged(page, status=None, **quality):
    html = WRITTEN["frames"].get(page.get("frame"), "{}").format(page["html"])
    url = page.get("url", "https://example.jp/a/page.html")
    return analyze(f"<html>{html}", url, status=status, config={"stages": ["quality"], "quality": quality})


@pytest.mark.parametrize(
    "page", PAGES, ids=[f"{number}-{page['reason'] or 'kept'}" for number, page in enumerate(PAGES)]
)
def test_each_written_page_gets_its_reason(page):
    assert judged(page, preset="paper").junk == (page["reason"] or None)


def test_every_reason_has_a_page():
    assert {page["reason"] for page in PAGES} | {"broken"} == {*REASONS, ""}


@pytest.mark.parametrize(
    ("status", "reason"), [(200, None), (304, None), (301, "moved"), (404, "broken"), (503, "broken")]
)
def test_the_status_decides_whatever_the_text(status, reason):
    assert judged({"html": ARTICLE}, status).junk == reason


def test_profiles_and_diaries_are_kept_by_default():
    assert {judged(page).junk for page in PAGES if page["reason"] in PERSONAL_REASONS} == {None}


def test_users_choose_the_reasons():
    missing = PAGES[0]
    assert judged(missing, 404).junk == "broken"
    assert judged(missing, 404, junk=["not_found"]).junk == "not_found"
    assert judged(missing, 404, junk=[]).junk is None
    with pytest.raises(UsageError, match="not_found"):
        judged(missing, junk=["notfound"])


def test_junk_is_useless_whichever_reasons_apply():
    assert judged(PAGES[0], junk=[]).usefulness == judged(PAGES[0]).usefulness < 0.1
    assert judged({"html": ARTICLE}).usefulness > 0.5


@pytest.mark.parametrize(("entries", "reason"), [(0, "moved"), (200, None)])
def test_a_link_that_tells_of_a_move_is_a_notice_alone_and_an_entry_in_an_index(entries, reason):
    links = "".join(f'<li><a href="/{number}.html">畑の記録 その{number}</a>' for number in range(entries))
    html = f'<title>畑の便り</title><ul><li><a href="/new/">ブックマークの変更をお願いします。</a>{links}</ul>'
    assert analyze(html, "https://hatake.example/", config={"stages": ["quality"]}).junk == reason
