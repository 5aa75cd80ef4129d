"""Model-written pages of many articles, one for each way to repeat a layout."""

TITLES = ["庭の梅が咲いた", "古い時計を直す", "初詣の帰り道", "雪の降る夜に"]
TEXTS = [
    "朝から暖かく、庭の梅がようやく開いた。去年より十日ほど遅いが、花の数はずっと多いように思う。",
    "祖父の柱時計を分解して油を差した。歯車は思いのほかきれいで、夕方にはまた時を打ち始めた。",
    "隣町の神社まで歩いて行った。帰りに寄った蕎麦屋は満席で、結局は家で餅を焼いて食べることにした。",
    "夜半から雪になった。窓の外が明るいので目が覚めてしまい、読みかけの小説を最後まで読み終えた。",
]
ENTRIES = list(zip([(2019, 3, 9), (2019, 2, 17), (2019, 1, 5), (2018, 12, 24)], TITLES, TEXTS, strict=True))
DAYS = [f"{year}-{month:02}-{day:02}" for (year, month, day), _, _ in ENTRIES]

# Each is the wrapper and the entry that repeats in it.
LAYOUTS = {
    "containers": ("{}", '<article><h2>{title}</h2><p class="meta">{y}/{m}/{d}</p><p>{text}</p></article>'),
    "containers signed": (
        "{}",
        '<div class="e"><h3>{title}</h3><p>{text}</p><p>Posted by 山田 at {y}.{m}.{d}</p></div>',
    ),
    "rows": ("<table>{}</table>", "<tr><td>{y}年{m}月{d}日</td><td>{title}</td><td>{text}</td></tr>"),
    "rows with date last": ("<table>{}</table>", "<tr><td>{title}</td><td>{text}</td><td>{y}/{m}/{d}</td></tr>"),
    "rows with two dates": (
        "<table>{}</table>",
        "<tr><td>{y}/{m}/{d}</td><td>2020/4/1</td><td>{title}</td><td>{text}</td></tr>",
    ),
    "pairs of rows": ("<table>{}</table>", "<tr><th>{y}/{m}/{d} {title}</th></tr><tr><td>{text}</td></tr>"),
    "three rows": (
        "<table>{}</table>",
        '<tr><td class="t">{title}</td></tr><tr><td class="d">{y}/{m}/{d}</td></tr><tr><td class="b">{text}</td></tr>',
    ),
    "a table each": ("{}", "<table><tr><td><b>{y}/{m}/{d}</b> {title}</td></tr><tr><td>{text}</td></tr></table><br>"),
    "definitions": ("<dl>{}</dl>", "<dt>{y}-{m:02}-{d:02}</dt><dd>{title}</dd><dd>{text}</dd>"),
    "definitions with title first": ("<dl>{}</dl>", "<dt>{title}</dt><dd>{y}/{m}/{d}</dd><dd>{text}</dd>"),
    "items": ("<ul>{}</ul>", '<li>{y}.{m}.{d} <a href="/a">{title}</a><br>{text}</li>'),
    "items with date in brackets": ("<ul>{}</ul>", '<li><a href="/a">{title}</a> {text}（{y}/{m}/{d}）</li>'),
    "date headings": ("{}", "<h2>{y}年{m}月{d}日</h2><h3>{title}</h3><p>{text}</p>"),
    "title headings": ("{}", "<h2>{title}</h2><p>{y}年{m}月{d}日</p><p>{text}</p>"),
    "title and date headings": ("{}", "<h2>{title}</h2><h4>{y}年{m}月{d}日</h4><p>{text}</p>"),
    "date above title": ("{}", '<p class="date">{y}年{m}月{d}日</p><h3>{title}</h3><p>{text}</p>'),
    "headings signed": ("{}", '<h2>{title}</h2><p>{text}</p><p align="right">{y}/{m}/{d}</p>'),
    "paragraphs signed": ("{}", "<p><b>{title}</b></p><p>{text}</p><div>({y}/{m}/{d})</div>"),
    "rules": ("{}", "<hr><b>{y}/{m}/{d}</b> {title}<br>{text}<br>"),
    "rules with title first": ("{}", "<hr><b>{title}</b><br>{y}/{m}/{d}<br>{text}<br>"),
    "rules signed": ("{}", "<b>{title}</b><br>{text}<br>{y}/{m}/{d}<hr>"),
    "breaks": ("<p>{}</p>", "■{y}/{m}/{d} {title}<br>{text}<br><br>"),
    "breaks with title first": ("<div>{}</div>", "<b>{title}</b> ({y}/{m}/{d})<br>{text}<br><br>"),
    "unclosed fonts": ("<div>{}</div>", '<font color="red">{y}/{m}/{d}</font> {title}<br><font size="2">{text}<br>'),
    "text area": ("<textarea>{}</textarea>", "{y}/{m}/{d} {title}\n{text}\n"),
    "one line": ("<div>{}</div>", "<span>{y}/{m}/{d}</span><a>{title}</a><i>{text}</i>"),
    "cards": ("<div>{}</div>", '<a href="/a"><div><h3>{title}</h3><p>{text}</p></div><small>{y}/{m}/{d}</small></a>'),
    "preformatted": ("<pre>{}</pre>", "{y}/{m}/{d} {title}\n  {text}\n\n"),
    "era": ("<dl>{}</dl>", "<dt>平成{h}年{m}月{d}日</dt><dd>{title}<br>{text}</dd>"),
    "short years": ("<ul>{}</ul>", "<li>{yy}/{m:02}/{d:02} {title}<br>{text}</li>"),
    "parted date": (
        "{}",
        '<div class="e"><p><span>{y}</span>.<span>{m:02}</span>.<span>{d:02}</span></p><h3>{title}</h3>{text}</div>',
    ),
    "attribute only": (
        "{}",
        '<div class="e"><h3>{title}</h3><time datetime="{y}-{m:02}-{d:02}">先日</time>{text}</div>',
    ),
    "with comments": (
        "{}",
        '<div class="day"><h2>{y}-{m:02}-{d:02} {title}</h2><p>{text}</p><div class="comment">'
        "<p>佐藤 (2019-04-01 10:00)</p><p>いいですね</p><p>鈴木 (2019-04-02 11:00)</p><p>同感です</p></div></div>",
    ),
}
FOOTER = '<div id="footer"><a href="/">トップへ戻る</a></div>'


def repeated(entry, entries=ENTRIES):
    return "".join(
        entry.format(y=y, m=m, d=d, h=y - 1988, yy=y % 100, title=title, text=text)
        for (y, m, d), title, text in entries
    )


def page(body, title="山田の部屋", head=""):
    return (
        f'<html lang="ja"><head><title>{title}</title>{head}</head><body><h1>{title}</h1>{body}{FOOTER}</body></html>'
    )
