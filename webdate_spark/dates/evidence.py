"""Everything on a page that may date it, read once for the model, the templates and the article splitter."""

from webdate_spark.dates.calendar import Calendar, Resolved
from webdate_spark.dates.headline import Headline, find_headline
from webdate_spark.dates.layout import Layout
from webdate_spark.dates.metadata import Field, find_fields
from webdate_spark.dates.sightings import find_sightings
from webdate_spark.page import Page
from webdate_spark.page.flat import FlatText


class Evidence:
    """Of the whole body, or of an `excerpt` of it. `fields` and `headline` spare finding them again."""

    def __init__(
        self,
        page: Page,
        fields: list[Field] | None = None,
        headline: Headline | None = None,
        excerpt: FlatText | None = None,
    ) -> None:
        self.page = page
        self.whole = excerpt is None
        #: The text that every offset refers to.
        self.flat = flat = excerpt or page.flat
        self.japanese = page.may_be_japanese(flat.text) and page.language == "ja"
        self.layout = Layout(page, flat, headline or find_headline(page), self.japanese)
        self.sightings = find_sightings(page, self.layout, self.whole)
        self.fields = find_fields(page) if fields is None else fields
        mentions = [field.mention for field in self.fields] + [sighting.mention for sighting in self.sightings]
        self.calendar = calendar = Calendar(page, mentions, self.japanese)
        #: Each field with its readings.
        self.stated = [(field, calendar.resolve(field.mention, shown=False)) for field in self.fields]

    def publication_stamps(self) -> list[Resolved]:
        """The likeliest reading of each field that states the publication."""
        return [readings[0] for field, readings in self.stated if readings and field.role == "published"]
