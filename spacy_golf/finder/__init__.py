"""Finding connectives and arguments in raw text."""
