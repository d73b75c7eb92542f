"""Gladius: simultaneous secret orders."""
