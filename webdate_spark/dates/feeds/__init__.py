"""RSS, Atom, JSON Feed and news sitemaps, read for the publication dates of their own site's pages."""

from webdate_spark.dates.feeds.entries import FeedEntry, read_feed

__all__ = ["FeedEntry", "read_feed"]
