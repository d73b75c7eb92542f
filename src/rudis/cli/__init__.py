"""The `rudis` command."""
