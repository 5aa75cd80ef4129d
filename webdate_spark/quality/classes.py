"""The rows of Agata's tables 3 to 6."""

PROFILE_COUNTS = ("characters", "images", "links", "external_links", "up_links", "down_links", "mail_links")

CLASSES = {
    "creator": ("personal", "company", "school", "government_or_nonprofit", "other_group"),
    "purpose": ("educational", "academic", "general", "entertainment"),
    "content": (
        "paper",
        "company_promotion",
        "personal_creation",
        "profile_or_diary",
        "general_explanation",
        "academic_explanation",
        "chat",
        "link_list",
        "dictionary",
        "mail_archive",
        "table_of_contents",
        "database",
        "other",
    ),
}

# Below this, a page is "clearly not useful": half way between the labels 0 and 1 on their scale of 3.
USELESS_BELOW = 1 / 6
