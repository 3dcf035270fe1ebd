"""Toy food."""
