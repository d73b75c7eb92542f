"""The routes. Each module has a `router`, which `rudis.web.app` includes."""
