"""From each level's probabilities to a valid path."""

from collections.abc import Sequence

import numpy

from .graph import Hierarchy


def decode_paths(hierarchy: Hierarchy, probabilities: Sequence[numpy.ndarray]) -> numpy.ndarray:
    """Label ids of shape (relations, levels).

    The first two sense levels are chosen together and each later one among the children
    of the choice above. A search over whole paths would favour senses with few children.
    """
    chosen = [probabilities[0].argmax(axis=1)]
    if hierarchy.depth > 1:
        links = hierarchy.links[0]
        joint = probabilities[0][:, :, None] * probabilities[1][:, None, :]
        best = numpy.where(links, joint, -1).reshape(len(joint), links.size).argmax(axis=1)
        chosen = list(numpy.unravel_index(best, links.shape))
    for level in range(len(chosen), len(probabilities)):
        children = hierarchy.links[level - 1][chosen[-1]]
        # A sense that was never seen with a connective may take any.
        children |= ~children.any(axis=1, keepdims=True)
        chosen.append(numpy.where(children, probabilities[level], -1).argmax(axis=1))
    return numpy.stack(chosen, axis=1)
