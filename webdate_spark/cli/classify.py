"""`webdate classify TEXT...`"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import islice

from webdate_spark import topics
from webdate_spark.page.decode import decode
from webdate_spark.settings import load_settings

_BATCH_LINES = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT", help="a title or a text; - reads one from each input line")
    parser.add_argument("--scheme", default="ndc", help="ndc (the default), category, or one that --config names")
    parser.add_argument("-k", type=int, default=10, help="how many labels to print for each text")
    parser.add_argument("--config", metavar="FILE.toml", help="the job's settings")


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings(arguments.config)
    texts = _texts(arguments.texts)
    while batch := list(islice(texts, _BATCH_LINES)):
        for text, ranking in zip(batch, topics.classify(batch, arguments.scheme, arguments.k, settings), strict=True):
            line = {"text": text, "labels": [{"label": label, "score": score} for label, score in ranking]}
            sys.stdout.buffer.write(json.dumps(line, ensure_ascii=False).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()
    return 0


def _texts(given: list[str]) -> Iterator[str]:
    for text in given:
        if text != "-":
            yield text
        # A title is too short to tell its charset by, so the input is decoded whole.
        elif lines := decode(sys.stdin.buffer.read(), None).replace("\r\n", "\n").replace("\r", "\n"):
            yield from lines.removesuffix("\n").split("\n")
