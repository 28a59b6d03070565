"""Quicker ways to the same states."""
