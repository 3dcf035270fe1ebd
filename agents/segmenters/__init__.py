"""Ways to find the objects in an image."""
