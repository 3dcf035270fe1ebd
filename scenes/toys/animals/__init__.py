"""Toy animals, and the parts that they share."""
