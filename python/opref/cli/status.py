"""The command's exit statuses."""

PASSED = 0
FAILED = 1
BAD_INPUT = 2
INCONCLUSIVE = 3


def of(*, failed: bool, passed: bool) -> int:
    """The status of a judgement."""
    if failed:
        return FAILED
    return PASSED if passed else INCONCLUSIVE
