"""Score a model; the same as `webdate evaluate`."""

import sys

from webdate_spark.cli import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
