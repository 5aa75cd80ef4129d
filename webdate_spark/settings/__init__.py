"""Typed settings and their defaults. Each section of the TOML file has a module here."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from webdate_spark.errors import UsageError
from webdate_spark.settings.build import build
from webdate_spark.settings.dates import DateSettings
from webdate_spark.settings.input import InputSettings
from webdate_spark.settings.limits import Limits
from webdate_spark.settings.quality import QualitySettings
from webdate_spark.settings.run import RunSettings
from webdate_spark.settings.sites import SiteSettings
from webdate_spark.settings.templates import Template
from webdate_spark.settings.topics import TopicSettings

Stage = Literal["dates", "quality", "topics"]


@dataclass(frozen=True)
class Settings:
    stages: tuple[Stage, ...] = ("dates", "quality", "topics")
    languages: tuple[str, ...] = ()
    with_text: bool = False
    keep: tuple[str, ...] = ()
    input: InputSettings = field(default_factory=InputSettings)
    run: RunSettings = field(default_factory=RunSettings)
    limits: Limits = field(default_factory=Limits)
    dates: DateSettings = field(default_factory=DateSettings)
    sites: SiteSettings = field(default_factory=SiteSettings)
    templates: tuple[Template, ...] = ()
    quality: QualitySettings = field(default_factory=QualitySettings)
    topics: TopicSettings = field(default_factory=TopicSettings)


Config = Settings | Mapping[str, Any] | str | os.PathLike[str] | None

DEFAULTS = Settings()


def load_settings(config: Config = None) -> Settings:
    """Settings from a TOML file's path, a mapping of the same shape, or nothing for the defaults."""
    if config is None:
        return DEFAULTS
    if isinstance(config, Settings):
        return config
    if isinstance(config, Mapping):
        return build(Settings, config, Path.cwd())
    path = Path(config)
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"cannot read the settings file {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"the settings file {path} is not UTF-8, which TOML requires") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"the settings file {path} is not valid TOML: {error}") from None
    return build(Settings, table, path.resolve().parent)
