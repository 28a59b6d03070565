"""The one-pass parser: one encoder under both the finder and the labeller."""
