"""Corpus formats, one file each, and their way into Docs."""
