"""Plants, and other things that stand outdoors."""
