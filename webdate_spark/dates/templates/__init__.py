"""Section 3.1 of Kawai, Nakazawa and Ando: pages whose layout is known, and is given by selectors."""

from webdate_spark.dates.templates.catalog import Catalog
from webdate_spark.dates.templates.reading import read_by

__all__ = ["Catalog", "read_by"]
