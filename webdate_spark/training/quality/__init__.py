"""Fit and score the quality model."""
