"""Publication dates, junk, page groups and subjects for web crawls."""
