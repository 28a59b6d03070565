"""The finder with an encoder of its own, whose pairs the labeller encodes again."""
