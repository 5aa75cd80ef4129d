"""The five folds, fixed by a hash of the site."""

import zlib

FOLDS = 5
# Its errors are never read, so its figure shows what tuning on the others is worth.
UNREAD_FOLD = 4


def fold_of(site: str) -> int:
    return zlib.crc32(site.encode()) % FOLDS
