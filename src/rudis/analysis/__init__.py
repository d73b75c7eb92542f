"""Odds, exact solutions, reviews and simulations."""
