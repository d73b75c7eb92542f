"""Both games for other frameworks, each through an optional extra."""
