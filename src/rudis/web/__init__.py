"""The web arena: a server that keeps bouts, and the pages on which they are fought."""
