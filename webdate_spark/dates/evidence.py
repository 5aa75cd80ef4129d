"""Everything on a page that may date it, read once for the model, the templates and the article splitter."""

from webdate_spark.dates.calendar import Calendar
from webdate_spark.dates.layout import Layout
from webdate_spark.dates.metadata import find_fields
from webdate_spark.dates.sightings import find_sightings
from webdate_spark.page import Page


class Evidence:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.layout = Layout(page)
        self.sightings = find_sightings(page, self.layout)
        self.fields = find_fields(page)
        mentions = [field.mention for field in self.fields] + [sighting.mention for sighting in self.sightings]
        self.calendar = Calendar(page, mentions)
