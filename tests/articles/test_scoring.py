from webdate_spark.dates.article import article_of
from webdate_spark.training.dates.splitting import tally_entries


def test_labels_match_as_far_as_they_go_and_once_each():
    days = ["--03-09", "2019-02", "2019-01-05", "2019-01-05", "2018-12-24"]
    labels = [{"date": day, "text": "梅の 花"} for day in days]
    found = [("2019-03-09", "梅の花"), ("2019-02-17", "梅の花"), ("2019-01-05", "時計"), (None, "梅の花")]
    tally = tally_entries(labels, [article_of(0, period, None, text) for period, text in found])
    assert (tally["labels"], tally["articles"], tally["dates"], tally["texts"]) == (5, 4, 3, 2)
