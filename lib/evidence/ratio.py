"""How many times one positive mean is another."""

import math

from .gaps import Ends, Gaps


def ratio_interval(gaps: Gaps, a: str, b: str, difference: Ends) -> Ends | None:
    """Fieller's: the ratios r for which mean a − r · mean b may be 0. None if they have no upper end.

    Each side reaches as many standard errors as the difference's interval does, so the two always agree.
    """
    first, second = gaps.options[a], gaps.options[b]
    if not (first.sign and second.sign and second.mean > 0 and all(map(math.isfinite, difference))):
        return None
    gap, error = gaps.gap(a, b), gaps.error(a, b)
    ratio = 1 + gap / second.mean
    if error == 0:
        return (ratio, ratio) if difference[0] == difference[1] else None
    top, bottom = (first.error / error) ** 2, (second.error / error) ** 2
    shared = (top + bottom - 1) / 2  # the covariance, in the gap's variances

    def end(reach: float, side: int) -> float:
        k = reach / second.mean * (reach / second.mean)
        square, middle, rest = 1 - k * bottom, ratio - k * shared, ratio * ratio - k * top
        root = math.sqrt(max(middle * middle - square * rest, 0.0))
        if side < 0:
            return rest / (middle + root) if rest > 0 and middle + root > 0 else 0.0
        return (middle + root) / square if square > 0 else math.inf

    low, high = end(gap - difference[0], -1), end(difference[1] - gap, 1)
    return (low, high) if math.isfinite(low + high) else None
