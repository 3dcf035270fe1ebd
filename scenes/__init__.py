"""Objects, their resting poses, scene sampling and rendering. Nothing here knows of words or rewards."""
