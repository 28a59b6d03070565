"""Causes and concessions stated inside an English clause, found by rules."""

from .finding import find_phrasal, with_phrasal

__all__ = ["find_phrasal", "with_phrasal"]
