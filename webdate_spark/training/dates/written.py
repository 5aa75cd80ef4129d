"""Model-written training pages of the kinds that the corpus lacks: notices, advisories, mail, plain personal pages."""

import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from email.utils import format_datetime

from webdate_spark.training.dates.examples import LabelledPage
from webdate_spark.training.dates.spelling import any_time, phrases, spell

PAGES = 2_400
WEIGHT = 0.4

_WRAPPERS = (
    "<p>{}</p>", "<p>{}</p>", "<div>{}</div>", "{}<br>", '<p align="right">{}</p>', '<div style="text-align:right">{}</div>',
    '<p class="date">{}</p>', '<div class="info"><span>{}</span></div>', "<center>{}</center>", "<p><small>{}</small></p>",
    '<font size="2">{}</font><br>', "<h3>{}</h3>", "<p><i>{}</i></p>", '<div class="text"><p>{}</p></div>',
)  # fmt: skip
_PAIR_WRAPPERS = (
    "<table><tr><th>{}</th><td>{}</td></tr></table>", "<dl><dt>{}</dt><dd>{}</dd></dl>", "<p><b>{}</b>{}</p>",
    "<table><tr><td>{}</td><td>{}</td></tr></table>", "<div><span>{}</span> <time>{}</time></div>", "<ul><li>{}{}</li></ul>",
)  # fmt: skip
_SKELETONS = (
    "{banner}{menu}{above}{headline}{below}{body}{closing}{after}<hr>{footer}",
    "{banner}{above}{headline}<hr>{below}{body}{closing}{after}{menu}<address>{footer}</address>",
    "{banner}<table><tr><td>{menu}{side}</td><td>{above}{headline}{below}{body}{closing}{after}</td></tr></table>{footer}",
    '<div id="header">{banner}{menu}</div><div id="main">{above}{headline}<div class="contents">{below}{body}{closing}</div>'
    '{after}</div><div id="side">{side}</div><div id="footer">{footer}</div>',
    "<header>{banner}<nav>{menu}</nav></header><main><article>{above}{headline}{below}{body}{closing}</article>{after}</main>"
    "<aside>{side}</aside><footer>{footer}</footer>",
)


def written_pages(count: int = PAGES) -> Iterator[LabelledPage]:
    for number in range(count):
        yield _Draft(number).finish()


class _Draft:
    """One page, put together from the phrase file by a seeded chance."""

    def __init__(self, number: int) -> None:
        self.chance = chance = random.Random(number)
        self.site = f"written-{number}.example"
        self.language = "ja" if chance.random() < 0.7 else "en"
        self.words = phrases(self.language)
        self.spelling = self.pick("spellings")
        self.day = date(1997, 1, 1) + timedelta(days=chance.randrange(10_000))
        self.update = self.day + timedelta(days=chance.choice((1, 3, 20, 150, 900)))
        self.today = self.update + timedelta(days=chance.choice((0, 2, 40, 800)))
        self.fetched = chance.random() < 0.5
        self.parts: dict[str, str] = defaultdict(str)
        self.published: date | None = None
        self.modified: date | None = None

    def pick(self, kind: str) -> str:
        return self.chance.choice(self.words[kind])

    def fill(self, phrase: str, day: date) -> str:
        chance = self.chance
        spelling = self.spelling if chance.random() < 0.8 else self.pick("spellings")
        later = day + timedelta(days=chance.randrange(1, 40))
        return phrase.format(
            d=spell(day, spelling, chance),
            e=spell(later, spelling, chance),
            name=self.pick("names"),
            time=any_time(chance),
            year=self.day.year,
        )

    def block(self, phrase: str) -> str:
        if "|" in phrase and self.chance.random() < 0.4:
            return self.chance.choice(_PAIR_WRAPPERS).format(*phrase.split("|", 1))
        return self.chance.choice(_WRAPPERS).format(phrase.replace("|", " "))

    def state(self, kind: str, day: date, *places: str) -> None:
        self.parts[self.chance.choice(places)] += self.block(self.fill(self.pick(kind), day))

    def other_day(self) -> date:
        return self.day + timedelta(days=self.chance.choice((-1, -1, 1)) * self.chance.randrange(2, 600))

    def finish(self) -> LabelledPage:
        kinds = {
            self.undated: 26, self.bare: 16, self.labelled: 11, self.both: 13, self.update_only: 14,
            self.history: 6, self.letter: 5, self.mail: 3, self.thread: 3, self.recent: 3,
        }  # fmt: skip
        self.chance.choices(list(kinds), list(kinds.values()))[0]()
        self.add_distractions()
        title, site_name = self.pick("titles"), self.pick("sites")
        tag = self.chance.choice(("h1", "h1", "h1", "h2", "h3", "b"))
        self.parts["headline"] = f"<{tag}>{title}</{tag}>"
        links = self.chance.sample(self.words["menu"], self.chance.randrange(8)) * self.chance.choice((1, 1, 5))
        self.parts["menu"] = " ".join(f'<a href="/{n}.html">{link}</a>' for n, link in enumerate(links))
        full_title = self.chance.choice((title, title, f"{title} - {site_name}", site_name))
        body = self.chance.choice(_SKELETONS).format_map(self.parts)
        return LabelledPage(
            f"https://{self.site}/doc/page.html",
            self.site,
            f'<html lang="{self.language}"><head><title>{full_title}</title></head><body>{body}</body></html>',
            self.published and self.published.isoformat(),
            self.modified and self.modified.isoformat(),
            datetime.combine(self.today, time(3), UTC) if self.fetched else None,
            weight=WEIGHT,
        )

    def undated(self) -> None:
        pass

    def bare(self) -> None:
        self.published = self.day
        if self.chance.random() < 0.15:
            self.today = self.day
        self.state("bare", self.day, "above", "below", "below", "closing")

    def labelled(self) -> None:
        self.published = self.day
        if self.chance.random() < 0.15:
            self.today = self.day
        self.state("published", self.day, "above", "below", "below", "closing", "footer")

    def update_only(self) -> None:
        self.modified = self.update
        self.state("updated", self.update, "above", "below", "below", "closing", "footer")

    def both(self) -> None:
        chance = self.chance
        self.published, self.modified = self.day, self.update
        places = ("above", "below", "below", "closing", "footer")
        first = self.fill(self.pick("published" if chance.random() < 0.75 else "bare"), self.day)
        pair = chance.sample([first, self.fill(self.pick("updated"), self.update)], 2)
        layout, place = chance.random(), chance.choice(places)
        if layout < 0.35:
            self.parts[place] += self.block(chance.choice((" ", " / ", "、", "<br>")).join(pair).replace("|", " "))
            return
        for phrase in pair:
            self.parts[place if layout < 0.75 else chance.choice(places)] += self.block(phrase)

    def history(self) -> None:
        chance = self.chance
        days = [
            self.update - (self.update - self.day) * step // 8
            for step in sorted(chance.sample(range(1, 8), chance.randrange(6)))
        ]
        entries = [(day, self.pick("later_entry")) for day in [self.update, *days] if day > self.day]
        self.modified = self.update
        if chance.random() < 0.8:
            self.published = self.day
            entries.append((self.day, self.pick("first_entry")))
        row, frame = chance.choice(
            (("<li>{} {}</li>", "<ul>{}</ul>"), ("<tr><td>{}</td><td>{}</td></tr>", "<table>{}</table>"),
             ("<dt>{}</dt><dd>{}</dd>", "<dl>{}</dl>"), ("{} {}<br>", "<p>{}</p>"))
        )  # fmt: skip
        rows = [row.format(spell(day, self.spelling, chance), what) for day, what in entries[:: chance.choice((1, -1))]]
        self.parts["closing"] += f"<h2>{self.pick('history')}</h2>" + frame.format("".join(rows))
        if chance.random() < 0.4:
            self.state("updated", self.update, "above", "below")

    def letter(self) -> None:
        self.published = self.day
        lines = [self.pick("letter"), self.fill("{d}", self.day), self.pick("names")]
        wrapper = self.chance.choice(_WRAPPERS)
        joined = (
            wrapper.format("<br>".join(lines)) if self.chance.random() < 0.5 else "".join(map(wrapper.format, lines))
        )
        self.parts[self.chance.choice(("above", "above", "below"))] += joined

    def mail(self) -> None:
        self.published = self.day
        sent = format_datetime(datetime.combine(self.day, time(14, 5, 9), UTC)).replace("+0000", "+0900")
        header = [("From:", self.pick("names")), ("Date:", sent), ("Subject:", self.pick("titles"))]
        line, frame = self.chance.choice((("{} {}\n", "<pre>{}</pre>"), ("<li><em>{}</em> {}</li>", "<ul>{}</ul>")))
        self.parts["below"] += frame.format("".join(line.format(*field) for field in header))
        if self.chance.random() < 0.6:
            quoted = self.fill("On {d} {time}, {name} wrote:", self.day - timedelta(days=self.chance.randrange(1, 4)))
            self.parts["body"] += f"<pre>{quoted}\n&gt; {self.pick('sentences')}\n</pre>"

    def thread(self) -> None:
        self.published = self.day
        phrase, wrapper = self.pick("comment"), self.chance.choice(_WRAPPERS)
        for step in range(self.chance.randrange(2, 9)):
            line = wrapper.format(self.fill(phrase, min(self.today, self.day + timedelta(days=step))))
            self.parts["below"] += f'<div class="msg">{line}<p>{self.paragraph()}</p></div>'

    def recent(self) -> None:
        self.published, self.fetched = self.day, True
        self.today = self.day + timedelta(days=self.chance.randrange(1, 20))
        words = spell(self.day, self.pick(self.chance.choice(("yearless", "relative"))), self.chance, self.today)
        phrase = self.pick(self.chance.choice(("bare", "published"))).replace("{d}", words)
        self.parts[self.chance.choice(("above", "below", "below"))] += self.block(self.fill(phrase, self.day))

    def paragraph(self, dated: float = 0.0) -> str:
        chance = self.chance
        sentences = [
            self.fill(self.pick("prose"), self.other_day()) if chance.random() < dated else self.pick("sentences")
            for _ in range(chance.randrange(1, 5))
        ]
        return ("" if self.language == "ja" else " ").join(sentences)

    def add_distractions(self) -> None:
        chance, parts = self.chance, self.parts
        dated = chance.choice((0, 0.1, 0.3))
        blocks = [f"<p>{self.paragraph(dated)}</p>" for _ in range(chance.choice((1, 2, 4, 8, 20)))]
        for _ in range(chance.choice((0, 0, 0, 1, 2) if self.published else (0, 1, 1, 2))):
            blocks.insert(
                chance.choice((0, 1, len(blocks) // 2)), self.block(self.fill(self.pick("facts"), self.other_day()))
            )
        parts["body"] += "".join(blocks)
        if chance.random() < 0.25:
            row = chance.choice(
                (
                    '<li>{} <a href="/n.html">{}</a></li>',
                    '<li><a href="/n.html"><time>{}</time><span>{}</span></a></li>',
                )
            )
            days = sorted((self.other_day() for _ in range(chance.randrange(1, 7))), reverse=True)
            rows = "".join(row.format(spell(day, self.spelling, chance), self.pick("titles")) for day in days)
            parts[chance.choice(("side", "after"))] += f"<div><h3>{self.pick('teasers')}</h3><ul>{rows}</ul></div>"
        if self.published and chance.random() < 0.15:
            phrase = self.pick("comment")
            days = [self.day + timedelta(days=step + 1) for step in range(chance.randrange(1, 6))]
            rows = "".join(f"<div><p>{self.pick('sentences')}</p><p>{self.fill(phrase, day)}</p></div>" for day in days)
            parts["after"] += f"<div{chance.choice(('', ' id=comments'))}><h3>{self.pick('comments')}</h3>{rows}</div>"
        if chance.random() < 0.12:
            phrase = self.pick("today")
            self.fetched = self.fetched or phrase == "{d}"
            parts["banner"] += f"<div>{self.fill(phrase, self.today)}</div><p>{self.pick('sites')}</p>"
        if chance.random() < 0.7:
            notice = f"<p>{self.fill(self.pick('footer'), self.day - timedelta(days=chance.randrange(30, 900)))}</p>"
            parts["footer"] = chance.choice((notice + parts["footer"], parts["footer"] + notice))
