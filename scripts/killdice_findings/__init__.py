"""Puts the two articles' claims to killdice, and writes docs/findings.md from its answers."""
