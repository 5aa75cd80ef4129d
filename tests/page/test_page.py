import pytest

from webdate_spark.errors import PageError
from webdate_spark.page import Page
from webdate_spark.page.flat import FlatText
from webdate_spark.page.morphemes import morphemes
from webdate_spark.settings.limits import Limits


def test_text_is_what_readers_see():
    page = Page("<title> 題 名 </title><style>p{}</style><p>一<b>二</b><script>x</script><table><td>三<td>四</table>")
    assert (page.title, page.text) == ("題 名", "一二\n三\n四")


def test_a_framesets_fallback_is_its_text():
    assert Page("<frameset><frame src=a><noframes><p>目次</p></noframes></frameset>").text == "目次"


def test_the_http_charset_is_a_hint():
    assert Page("<p>①髙橋".encode("cp932"), content_type="text/html; charset=Shift_JIS").text == "①髙橋"


def test_a_label_left_over_from_another_charset_does_not_garble_utf_8():
    body = '<meta charset="iso-8859-1"><p>9. März'.encode()
    assert Page(body, content_type="text/html; charset=ISO-8859-1").text == "9. März"


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ('<html lang="en"><p>このページでは設定の手順を説明します。', "ja"),
        ("<p>Der Lesesaal hat neue Tische und Lampen, und an den Fenstern gibt es Steckdosen.", "de"),
        ("<p>阅览室换了新的桌子和灯，靠窗的座位也有了插座，欢迎大家使用。", "zh"),
        ('<html lang="pt-BR"><p>1', "pt"),
        ("<p>1", None),
    ],
)
def test_language(html, language):
    assert Page(html).language == language


def test_an_offset_leads_back_to_its_element():
    page = Page("<p>one <b>two</b></p><ul><li>three\x1ffour<li> five </ul>")
    for flat in (page.flat, FlatText.around(page.body, page.body.find("ul"), 1, 5)):
        assert [flat.element_at(flat.text.index(word)).tag for word in ("five", "two", "four")] == ["li", "b", "li"]
        assert flat.text[slice(*flat.span_of(page.body.find("ul")))] == "three four\x1ffive"


@pytest.mark.parametrize(
    ("body", "reason"),
    [(b"a" * 2001, "max_bytes"), ("<div>" * 101, "max_nesting"), (b"\x89PNG\r\n\x1a\n" + b"\0" * 50, "not_html")],
)
def test_limits(body, reason):
    with pytest.raises(PageError) as refusal:
        Page(body, limits=Limits(max_bytes=2000, max_nesting=100))
    assert refusal.value.reason == reason


def test_text_past_sudachis_limit_is_analysed_whole():
    assert morphemes("㍿" * 20_000 + "図書館")[-1].end == 20_003
