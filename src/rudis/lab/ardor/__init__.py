"""What the lab finds and draws for Ardor."""
