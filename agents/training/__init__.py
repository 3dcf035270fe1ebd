"""Training the networks, on scenes rendered as it goes."""
