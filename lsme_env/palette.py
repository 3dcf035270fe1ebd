"""The colours of pictures and plots."""

MAT, PAPER, INK, FAINT = "#e9e5dc", "#fbf9f4", "#23262d", "#6f7480"
SERIES = "#0072b2", "#c2500a", "#00795a", "#a8407f", "#5b4bc4", "#8a6a00", "#c0263a", "#3d6472"
"""Colours that tell things apart, and bear white text."""
