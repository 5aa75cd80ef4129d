"""Read labels, fit, cross-validate and score."""
