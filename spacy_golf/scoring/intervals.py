"""How far a share may be from the one that more data would give."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(share: float, count: float) -> list[float]:
    """The 95% interval of a share of `count` independent cases."""
    if not count:
        return [0.0, 1.0]
    middle = share * count + _Z**2 / 2
    reach = _Z * sqrt(count * share * (1 - share) + _Z**2 / 4)
    return [max(0.0, (middle - reach) / (count + _Z**2)), (middle + reach) / (count + _Z**2)]
