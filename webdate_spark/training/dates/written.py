"""Model-written training pages of the kinds that the corpus lacks: notices, advisories, mail, plain personal pages."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from email.utils import format_datetime

from webdate_spark.training.dates.draft import Draft
from webdate_spark.training.dates.examples import LabelledPage
from webdate_spark.training.dates.spelling import spell

PAGES = 3_200

# A row, and the frame around the rows.
_LISTS = (
    ("<li>{} {}</li>", "<ul>{}</ul>"),
    ("<tr><td>{}</td><td>{}</td></tr>", "<table>{}</table>"),
    ("<tr><th>{}</th><td>{}</td></tr>", "<table>{}</table>"),
    ("<dt>{}</dt><dd>{}</dd>", "<dl>{}</dl>"),
    ("{} {}<br>", "<p>{}</p>"),
)


def written_pages(count: int = PAGES) -> Iterator[LabelledPage]:
    for number in range(count):
        page = _Kinds(number)
        shares = {
            page.undated: 20, page.bare: 15, page.labelled: 11, page.both: 12, page.update_only: 13, page.history: 6,
            page.letter: 5, page.mail: 3, page.thread: 3, page.recent: 3, page.event: 6, page.chronicle: 4,
            page.essay: 5, page.dated_address: 3, page.dated_title: 3, page.saved_only: 2, page.two_icons: 5,
        }  # fmt: skip
        page.chance.choices(list(shares), list(shares.values()))[0]()
        yield page.finish()


class _Kinds(Draft):
    """Each method gives the page its own dates in one way."""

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
        if self.chance.random() < 0.3:
            # A label outweighs a date that has none, wherever that stands.
            self.state("bare", self.other_day(), "body", "closing", "after")

    def update_only(self) -> None:
        self.modified = self.update
        self.state("updated", self.update, "above", "below", "below", "closing", "footer")
        if self.chance.random() < 0.3:
            self.stamp("save_stamps", self.update)

    def both(self) -> None:
        chance = self.chance
        self.published, self.modified = self.day, self.update
        places = ("above", "below", "below", "closing", "footer")
        first = self.fill(self.pick("published" if chance.random() < 0.65 else "bare"), self.day)
        pair = chance.sample([first, self.fill(self.pick("updated"), self.update)], 2)
        if chance.random() < 0.15:
            self.stamp("save_stamps", self.update)
        layout, place = chance.random(), chance.choice(places)
        if layout < 0.35:
            self.parts[place] += self.block(self.markup("joints").format(*pair).replace("|", " "))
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
        row, frame = chance.choice(_LISTS)
        rows = [row.format(spell(day, self.spelling, chance), what) for day, what in entries[:: chance.choice((1, -1))]]
        self.parts["closing"] += f"<h2>{self.pick('history')}</h2>" + frame.format("".join(rows))
        if chance.random() < 0.4:
            self.state("updated", self.update, "above", "below")

    def letter(self) -> None:
        self.published = self.day
        lines = [self.pick("letter"), self.fill("{d}", self.day), self.pick("names")]
        wrapper = self.markup("wrappers")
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
        phrase, wrapper = self.pick("comment"), self.markup("wrappers")
        for step in range(self.chance.randrange(2, 9)):
            line = wrapper.format(self.fill(phrase, min(self.today, self.day + timedelta(days=step))))
            self.parts["below"] += f'<div class="msg">{line}<p>{self.paragraph()}</p></div>'

    def recent(self) -> None:
        self.published, self.fetched = self.day, True
        self.today = self.day + timedelta(days=self.chance.randrange(1, 20))
        words = spell(self.day, self.pick(self.chance.choice(("yearless", "relative"))), self.chance, self.today)
        phrase = self.pick(self.chance.choice(("bare", "published"))).replace("{d}", words)
        self.parts[self.chance.choice(("above", "below", "below"))] += self.block(self.fill(phrase, self.day))

    def event(self) -> None:
        """Its date is as prominent as a publication date would be."""
        chance, day = self.chance, self.other_day()
        line = self.fill(self.pick("occasions"), day).replace("|", " ")
        self.parts[chance.choice(("below", "below", "body"))] += self.markup("prominent").format(line, d=day)
        self.parts["body"] += self.block(self.pick("venues"))
        if chance.random() < 0.3:
            self.path = self.markup("event_paths").format(d=day)
        chance.choice((self.undated, self.undated, self.update_only, self.labelled))()

    def chronicle(self) -> None:
        """A table or list of things that happened, on a page with no date of its own."""
        chance = self.chance
        row, frame = chance.choice(_LISTS)
        days = sorted({self.other_day() for _ in range(chance.randrange(2, 12))}, reverse=chance.random() < 0.5)
        rows = [row.format(spell(day, self.spelling, chance), self.pick("titles")) for day in days]
        self.parts[chance.choice(("below", "body", "closing"))] += frame.format("".join(rows))
        chance.choice((self.undated, self.undated, self.update_only))()

    def essay(self) -> None:
        """Signed at its end, in the markup of its own paragraphs."""
        self.published = self.day
        lines = [self.fill(self.pick("bare"), self.day), *self.chance.choice(([], [self.pick("names")]))]
        self.parts["closing"] += "".join(f"<p>{line}</p>" for line in lines)
        if self.chance.random() < 0.3:
            self.modified = self.update
            self.parts["closing"] += f"<p>{self.fill(self.pick('updated'), self.update).replace('|', ' ')}</p>"

    def dated_address(self) -> None:
        self.published = self.day
        self.path = self.markup("dated_paths").format(d=self.day)
        self.chance.choice((self.undated, self.undated, self.bare, self.both))()

    def dated_title(self) -> None:
        self.published = self.day
        self.title = self.markup("dated_titles").format(self.title, self.fill("{d}", self.day))

    def saved_only(self) -> None:
        self.modified = self.update
        self.stamp("update_stamps", self.update)

    def two_icons(self) -> None:
        """Blog themes tell the two dates apart by pictures alone."""
        self.published, self.modified = self.day, self.update
        pair = self.chance.sample([spell(day, self.spelling, self.chance) for day in (self.day, self.update)], 2)
        self.parts[self.chance.choice(("above", "below"))] += self.markup("icon_pairs").format(*pair)
