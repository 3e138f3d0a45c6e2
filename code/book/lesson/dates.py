"""Dates as the Korean text writes them."""


def korean_date(iso: str) -> str:
    """A month ("2024-05") or a day ("2011-12-09"), with its units."""
    return " ".join(f"{int(part)}{unit}" for part, unit in zip(iso.split("-"), "년월일", strict=False))
