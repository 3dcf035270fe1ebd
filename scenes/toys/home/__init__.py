"""Furniture, appliances and tableware."""
