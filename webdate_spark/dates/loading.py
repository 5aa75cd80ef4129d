"""The date model that the settings ask for."""

from webdate_spark.dates.model import DefaultModel
from webdate_spark.dates.paper import PaperModel
from webdate_spark.models.files import SHIPPED, load_model
from webdate_spark.settings.dates import DateSettings

KIND = "dates"

DateModel = DefaultModel | PaperModel


def shipped_name(method: str) -> str:
    return "dates" if method == "default" else f"dates-{method}"


def load_date_model(settings: DateSettings) -> DateModel:
    body = load_model(settings.model or SHIPPED / shipped_name(settings.method), KIND)
    return DefaultModel(body) if body["method"] == "default" else PaperModel(body)
