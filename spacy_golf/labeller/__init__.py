"""From a pair's states to its type and senses."""
