"""The balance report: a study of the solved game, its findings, and the page."""
