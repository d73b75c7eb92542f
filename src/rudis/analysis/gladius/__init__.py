"""Gladius in arrays: its solver, the check of a solution, and fast bouts."""
