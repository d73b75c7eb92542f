"""Benchmarks. Run one with `python3 run.py bench NAME`."""
