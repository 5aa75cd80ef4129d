"""When a page was published: the grammar, candidates, model, weighing and vote."""

from webdate_spark.dates.article import Article
from webdate_spark.dates.finder import DateFinder, DateScan
from webdate_spark.dates.vote import Dated

__all__ = ["Article", "DateFinder", "DateScan", "Dated"]
