"""What every layer leans on: errors, text, files, settings, and the shape of a game."""
