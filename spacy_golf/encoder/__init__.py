"""From wordpieces to states, and torch modules as thinc layers."""
