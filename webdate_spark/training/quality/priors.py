"""The weights that plain rules give. Fitting starts from them, and leaves them only as far as the labels demand."""

from webdate_spark.quality.classes import CLASSES
from webdate_spark.quality.cues import cue_features, cue_table
from webdate_spark.quality.model import QualityModel

_COMMON = {"personal": 1.0, "general": 2.0, "general_explanation": 2.0}
_SHAPES = {
    "link_list": {"list_of_other_sites": 3.0},
    "table_of_contents": {"list_of_own_pages": 2.5, "mostly_links": 1.0},
    "database": {"tabular": 2.0},
    "other": {"no_prose": 3.0},
    "paper": {"little_running_text": -2.0},
    "company": {"many_scripts": 0.5, "very_many_scripts": 0.5, "very_many_links": 0.5},
}

_USEFULNESS = {"bias": 0.1, "prose": 0.5, "running_text": 0.2, "explaining": 0.1, "chat": -0.1, "diary": -0.1}

_TOP = {
    "bias": -4.5,
    "down_share": 1.0,
    "down_links": 2.0,
    "index_name": 2.0,
    "contents_name": 2.0,
    "home": -2.0,
    "numbered_links": 2.0,
    "link_text": 0.5,
    "post": -2.0,
    "site_page": -2.0,
    "linked_same_folder": 0.5,
    "linked_text_similarity": 1.0,
    "linked_title_similarity": 1.0,
    "linked_same_style": 0.5,
    "linked_same_stem": 0.5,
    "linked_links_back": 1.0,
    "linked_is_leaf": 1.0,
    "linked_is_index": -2.0,
    "linked_is_post": -4.0,
    "linked_is_site_page": -2.0,
    "linked_has_own_series": -2.0,
}

_MEMBER = {
    "bias": -0.5,
    "same_folder": 1.0,
    "text_similarity": 1.0,
    "title_similarity": 1.0,
    "same_style": 0.5,
    "in_series": 1.0,
    "same_stem": 1.0,
    "links_back": 0.5,
    "is_leaf": 0.5,
    "is_index": -2.0,
    "is_contents": -1.0,
    "is_home": -4.0,
    "is_post": -4.0,
    "is_site_page": -2.0,
    "has_own_series": -3.0,
    "outside_series": -1.0,
    "odd_title": -2.0,
    "from_folder_index": 1.0,
    "from_home": -1.0,
    "from_home_to_folder": -1.0,
}


def prior_model() -> QualityModel:
    classes = {
        name: {"bias": _COMMON.get(name, 0.0) - (2.5 if column == "content" else 0.0), **_SHAPES.get(name, {})}
        for column, names in CLASSES.items()
        for name in names
    }
    for cue_name, cue in cue_table().items():
        features = [feature for part in cue["where"] for feature in cue_features(cue_name, part)]
        for name in cue["favours"]:
            classes[name].update(dict.fromkeys(features, float(cue.get("strength", 1))))
    return QualityModel(classes, dict(_USEFULNESS), dict(_TOP), dict(_MEMBER))
