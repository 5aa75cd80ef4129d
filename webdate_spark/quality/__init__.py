"""Junk, profile, usefulness and the signals of page groups: sections II and III of Agata et al."""

from webdate_spark.quality.judge import Judge

__all__ = ["Judge"]
