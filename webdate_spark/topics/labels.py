"""Labels as paths through a scheme."""


def cut(label: str | None, depth: int = 0, separator: str = "/") -> str | None:
    """The first `depth` levels, or all for 0; None for an empty label. With no separator, a level is a character."""
    label = (label or "").strip()
    levels = [level.strip() for level in label.split(separator) if level.strip()] if separator else list(label)
    return separator.join(levels[: depth or None]) or None
