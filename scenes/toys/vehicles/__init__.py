"""Toy vehicles, and the parts that they share."""
