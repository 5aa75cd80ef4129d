"""The Arrow types of what `Judge` gives."""

import pyarrow as pa

from webdate_spark.quality.classes import PROFILE_COUNTS

PROFILE = pa.struct([(name, pa.int32()) for name in PROFILE_COUNTS])

_KEYS = pa.list_(pa.int64())

# Kept in the state of users' output folders: a field's meaning must not change. See `signature.py` for each.
SIGNATURE = pa.struct(
    [
        ("key", pa.int64()),
        ("folder", pa.int64()),
        ("shelf", pa.int64()),
        ("links", _KEYS),
        ("numbered_links", pa.int32()),
        ("series", pa.int64()),
        ("up_links", _KEYS),
        ("frames", _KEYS),
        ("previous", pa.int64()),
        ("next", pa.int64()),
        ("stem", pa.int64()),
        ("is_index", pa.bool_()),
        ("is_home", pa.bool_()),
        ("is_contents", pa.bool_()),
        ("is_post", pa.bool_()),
        ("is_site_page", pa.bool_()),
        ("down_share", pa.float32()),
        ("numbered_share", pa.float32()),
        ("link_text_share", pa.float32()),
        ("style", pa.int64()),
        ("title_bits", _KEYS),
        ("text_bits", _KEYS),
    ]
)
