"""Things to work and write with."""
