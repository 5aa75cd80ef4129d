"""Fit and score the date models."""
