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
        ]
    )
)
