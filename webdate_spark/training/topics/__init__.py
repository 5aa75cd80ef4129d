"""Fit and score subject schemes."""
