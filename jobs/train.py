"""Fit a model; the same as `webdate train`."""

import sys

from webdate_spark.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
