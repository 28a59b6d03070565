"""Saving, shipping and loading models."""
