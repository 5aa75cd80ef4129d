"""The time zone that a page's readers live in."""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

LATEST_ZONE = timezone(timedelta(hours=14))
_EARLIEST_ZONE = timezone(timedelta(hours=-12))

# Only countries and languages that keep to one zone, or nearly.
_PLACES = (
    ("Asia/Tokyo", "jp", "ja"),
    ("Asia/Seoul", "kr", "ko"),
    ("Asia/Shanghai", "cn tw hk sg my ph", "zh"),
    ("Asia/Bangkok", "th vn id", "th vi id"),
    ("Asia/Kolkata", "in", "hi ta te mr"),
    ("Europe/Istanbul", "tr", "tr"),
    ("Europe/Moscow", "ru", ""),
    ("Europe/Athens", "gr fi ee lv lt ro bg ua il", "el fi et lv lt ro bg uk he"),
    ("Europe/Berlin", "de at ch fr it es nl be se no dk pl cz sk hu si hr rs", "de it nl sv no da pl cs sk hu sl hr"),
    ("Europe/London", "uk ie pt", ""),
    ("America/Sao_Paulo", "br ar", ""),
    ("Pacific/Auckland", "nz", ""),
    ("Australia/Sydney", "au", ""),
)
_BY_DOMAIN = {domain: zone for zone, domains, _ in _PLACES for domain in domains.split()}
_BY_LANGUAGE = {language: zone for zone, _, languages in _PLACES for language in languages.split()}


def usual_zone(language: str | None, host: str | None) -> tzinfo | None:
    """The zone that the language, else the country domain, implies."""
    name = _BY_LANGUAGE.get(language or "") or _BY_DOMAIN.get((host or "").rpartition(".")[2])
    return ZoneInfo(name) if name else None


def day_of(instant: datetime, zone: tzinfo | None) -> date:
    """The instant's day in its own offset, or in the page's zone when it is a bare UTC stamp.

    Midnight UTC is how software writes a day with no time, so it keeps its day.
    """
    if zone is None or instant.utcoffset() or not (instant.hour or instant.minute or instant.second):
        return instant.date()
    return instant.astimezone(zone).date()


def days_on_earth(instant: datetime) -> set[str]:
    """The days, as YYYY-MM-DD, that this instant falls on somewhere."""
    return {instant.astimezone(zone).date().isoformat() for zone in (_EARLIEST_ZONE, UTC, LATEST_ZONE)}
