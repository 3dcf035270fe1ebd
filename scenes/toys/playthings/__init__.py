"""Robots, games and treasures."""
