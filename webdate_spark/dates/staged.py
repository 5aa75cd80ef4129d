"""The Arrow types of what the scan keeps for the job's date stage."""

import pyarrow as pa

CANDIDATES = pa.list_(
    pa.struct(
        [
            ("period", pa.string()),
            ("source", pa.string()),
            ("evidence", pa.string()),
            ("slot", pa.string()),
            ("margin", pa.float64()),
            ("modified_margin", pa.float64()),
            ("instant", pa.timestamp("us", "UTC")),
            ("order", pa.string()),
            ("ambiguity", pa.int32()),
            ("utc_offset", pa.int32()),
        ]
    )
)

# Outputs keep these for later nights, so a field may be added, never changed.
FEED_ENTRY = pa.struct(
    [
        ("site", pa.string()),
        ("url_key", pa.string()),
        ("day", pa.date32()),
        ("instant", pa.timestamp("us", "UTC")),
        ("in_utc", pa.bool_()),
        ("evidence", pa.string()),
    ]
)

BALLOT = pa.struct(
    [
        ("field", pa.string()),
        ("period", pa.string()),
        ("rank", pa.int32()),
        ("weight", pa.float64()),
        ("margin", pa.float64()),
        ("source", pa.string()),
        ("evidence", pa.string()),
        ("instant", pa.timestamp("us", "UTC")),
    ]
)
