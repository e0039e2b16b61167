"""How a check fails."""


class Broken(Exception):
    """A check that did not hold."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)
