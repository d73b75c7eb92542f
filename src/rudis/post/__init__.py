"""Bouts by post. docs/post-protocol.md is the specification."""
