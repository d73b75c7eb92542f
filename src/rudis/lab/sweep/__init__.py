"""Solving a grid of settings into a CSV file."""
