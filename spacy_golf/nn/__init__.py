"""GOLF's layers and losses, in plain torch."""
