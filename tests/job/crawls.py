"""Small crawls, and ways to read what the job made of them."""

from datetime import date

import pyarrow.parquet as pq
from crawl.warcs import by_record, response

NIGHT = date(2024, 5, 7)
# For tests of the job's own workings, which need no stage.
BARE = {"stages": []}
PROSE = "港の倉庫を改装した図書館が開館しました。郷土の歴史に関する資料を集め、だれでも無料で閲覧できます。" * 4


def article(number, dated=True):
    line = f"<p class='date'>公開日：2021年3月{number % 28 + 1}日</p>" if dated else ""
    title = f"図書館だより {number}"
    return f"<html lang='ja'><title>{title}</title><body><h1>{title}</h1>{line}<p>{PROSE}</p></body></html>".encode()


def diary():
    entries = "".join(f"<h3>2003年8月{day}日</h3><p>{PROSE}</p>" for day in (27, 20, 13, 6, 1))
    return f"<html><title>日記</title><body><h1>日記</h1>{entries}</body></html>".encode()


def feed(link, day="Tue, 09 Feb 2021 12:00:00 +0900", at="https://example.jp/feed"):
    item = f"<item><title>記事</title><link>{link}</link><pubDate>{day}</pubDate></item>"
    body = f"<rss version='2.0'><channel><title>便り</title><link>https://example.jp/</link>{item}</channel></rss>"
    return response(body.encode(), "Content-Type: application/rss+xml\r\n", target=at)


def url(number):
    return f"https://example.jp/{number}"


def articles(numbers):
    return [response(article(number), target=url(number)) for number in numbers]


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(by_record(records))
    return path


def rows(output, table="pages"):
    return sorted(pq.read_table(f"{output}/{table}").to_pylist(), key=lambda row: row["url"] or "")


def urls(output):
    return [row["url"] for row in rows(output)]


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
