"""The leaderboard: making, checking, comparing and showing entries."""
