"""Encoders, which turn pictures of objects into features."""
