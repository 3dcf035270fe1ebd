"""Giving the benchmark's and the lab's trials to people, and scoring their answers."""
