"""Weekdays and days off. A weekday is Monday to Friday and no public holiday."""

import holidays
import pandas as pd


def public_holidays(month: pd.Timestamp) -> dict[pd.Timestamp, str]:
    """Substitute and temporary holidays and election days too, as far as the library knows of them."""
    of_year = holidays.country_holidays("KR", years=month.year, language="ko")
    return {pd.Timestamp(day): name for day, name in sorted(of_year.items()) if day.month == month.month}


def day_types(month: pd.Timestamp) -> pd.Series:
    """`weekday` or `day_off` for each day of the month."""
    days = pd.date_range(month, periods=month.days_in_month, unit="s")
    off = public_holidays(month)
    return pd.Series(["day_off" if day.day_of_week >= 5 or day in off else "weekday" for day in days], index=days)
