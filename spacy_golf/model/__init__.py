"""The thinc model: it knows pairs of strings and arrays, and nothing of Docs."""
