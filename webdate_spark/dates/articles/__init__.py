"""Section 3.2 of Kawai, Nakazawa and Ando: cut a page of many articles along its repeated layout."""

from webdate_spark.dates.articles.splitter import split

__all__ = ["split"]
