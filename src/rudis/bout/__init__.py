"""What both games share: seats, turns, coins, scripts and records."""
