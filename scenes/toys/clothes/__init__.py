"""Things to wear."""
