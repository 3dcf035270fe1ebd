"""Electrical things."""
