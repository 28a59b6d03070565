"""The finder with an encoder of its own, whose pairs the labeller encodes again.

`Finder.v1`, whose encoder is frozen, is kept only for earlier configs.
"""
