import pytest

from webdate_spark.dates.glance import read_evidence
from webdate_spark.page import Page

PUBLISHED = '<meta property="article:published_time" content="2021-03-09T10:00:00Z">'
MODIFIED = '<meta property="article:modified_time" content="2021-04-01T10:00:00Z">'
THREAD = '<script type="application/ld+json">{"@type":"DiscussionForumPosting","dateCreated":"2021-03-09"}</script>'


def evidence_of(head, byline):
    body = f"<h1>New desks</h1>{byline}" + "<p>The reading room has new desks.</p>" * 800 + "<p>1 May 2020</p>"
    return read_evidence(Page(f'<html lang="en"><title>New desks</title>{head}<body>{body}'))


def test_metadata_and_a_byline_that_agree_end_the_reading():
    evidence = evidence_of(PUBLISHED + MODIFIED, "<p>9 March 2021</p>")
    assert [sighting.words for sighting in evidence.sightings] == ["9 March 2021"]


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        (PUBLISHED, "<p>9 March 2021</p>"),
        (PUBLISHED + MODIFIED, "<p>2 March 2021</p>"),
        (PUBLISHED + MODIFIED, ""),
        (PUBLISHED + MODIFIED, "<ul><li>9 March 2021<li>8 March 2021<li>7 March 2021</ul>"),
        (PUBLISHED + MODIFIED + THREAD, "<p>9 March 2021</p>"),
        (PUBLISHED + MODIFIED + PUBLISHED.replace("03-09", "02-01"), "<p>9 March 2021</p>"),
    ],
    ids=["no update", "other day", "zone in doubt", "list", "thread", "metadata disagrees"],
)
def test_any_doubt_has_the_whole_page_read(head, byline):
    assert evidence_of(head, byline).sightings[-1].words == "1 May 2020"
