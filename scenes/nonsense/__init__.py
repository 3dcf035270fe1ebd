"""Unnameable, part-built objects, in as many categories as are asked for."""
