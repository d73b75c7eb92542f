"""Charts: what they show, and how matplotlib draws it."""
