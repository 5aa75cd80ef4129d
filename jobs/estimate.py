"""Run the nightly job; the same as `webdate estimate`."""

import sys

from webdate_spark.cli import main

if __name__ == "__main__":
    sys.exit(main(["estimate", *sys.argv[1:]]))
