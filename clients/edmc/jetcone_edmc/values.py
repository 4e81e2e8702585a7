"""Reading JSON that others wrote. A value that is absent or of another type counts as nothing."""
from typing import Any

Json = dict[str, Any]

TEXT_MAX = 400


def number(value: object) -> float | None:
    """None too for NaN, and for what no figure of the game comes near."""
    if isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < 1e20:
        return float(value)
    return None


def amount(value: object) -> float:
    return number(value) or 0.0


def whole(value: object) -> int:
    return value if isinstance(value, int) else 0


def text(value: object) -> str:
    """One printable line, since it may end on the clipboard."""
    return "".join(filter(str.isprintable, value[:TEXT_MAX])) if isinstance(value, str) else ""


def members(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def objects(value: object) -> list[Json]:
    return [item for item in items(value) if isinstance(item, dict)]


def texts(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(text, items(value))))
