"""The parts that every model-written page has: layout, sentences, and dates that date nothing."""

import random
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta

from webdate_spark.training.dates.examples import LabelledPage
from webdate_spark.training.dates.spelling import any_time, phrases, spell

WEIGHT = 0.55


class Draft:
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
        self.path = self.markup("paths").format(n=chance.randrange(100, 99_999))
        self.title = self.pick("titles")
        self.published: date | None = None
        self.modified: date | None = None

    def pick(self, kind: str) -> str:
        return self.chance.choice(self.words[kind])

    def markup(self, kind: str) -> str:
        return self.chance.choice(phrases("markup")[kind])

    def stamp(self, kind: str, day: date) -> None:
        self.parts["head"] += self.markup(kind).format(d=day, time=any_time(self.chance))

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
            return self.markup("pairs").format(*phrase.split("|", 1))
        return self.markup("wrappers").format(phrase.replace("|", " "))

    def state(self, kind: str, day: date, *places: str) -> None:
        self.parts[self.chance.choice(places)] += self.block(self.fill(self.pick(kind), day))

    def other_day(self) -> date:
        return self.day + timedelta(days=self.chance.choice((-1, -1, 1)) * self.chance.randrange(2, 600))

    def finish(self) -> LabelledPage:
        self.add_distractions()
        title, site_name = self.title, self.pick("sites")
        tag = self.chance.choice(("h1", "h1", "h1", "h2", "h3", "b"))
        self.parts["headline"] = f"<{tag}>{title}</{tag}>"
        links = self.chance.sample(self.words["menu"], self.chance.randrange(8)) * self.chance.choice((1, 1, 5))
        self.parts["menu"] = " ".join(f'<a href="/{n}.html">{link}</a>' for n, link in enumerate(links))
        full_title = self.chance.choice((title, title, f"{title} - {site_name}", site_name))
        body = self.markup("skeletons").format_map(self.parts)
        return LabelledPage(
            f"https://{self.site}{self.path}",
            self.site,
            f'<html lang="{self.language}"><head><title>{full_title}</title>{self.parts["head"]}</head><body>{body}',
            self.published.isoformat() if self.published else None,
            self.modified.isoformat() if self.modified else None,
            datetime.combine(self.today, time(3), UTC) if self.fetched else None,
            weight=WEIGHT,
        )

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
