"""Kept for `distil --variants` and `--teacher a,b`. Nothing else needs it: skip it."""
