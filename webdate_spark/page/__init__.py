"""A record as a Page: decoded and parsed once, and read by every stage."""

from webdate_spark.page.page import Page

__all__ = ["Page"]
