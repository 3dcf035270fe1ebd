"""The `lsme` command. It parses, calls and prints; commands import what they need, so that help is quick."""
