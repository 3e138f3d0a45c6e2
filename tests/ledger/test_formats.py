import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.ledger.formats import format_number, style_of
from lessonbook.ledger.values import Value, as_value, same_value


@pytest.mark.parametrize(
    ("number", "style", "shown"),
    [
        (28441, {}, "28,441"),
        (2024, {"grouping": False}, "2024"),
        (2**53 + 1, {}, "9,007,199,254,740,993"),
        (0.5876, {"digits": 3}, "0.588"),
        (0.99, {"digits": 3}, "0.990"),
        (4, {"digits": 1}, "4.0"),
        (999.96, {"digits": 1}, "1,000.0"),
        (-0.18, {"digits": 2}, "−0.18"),
        (0.0624, {"digits": 3, "signed": True}, "+0.062"),
        (0.8333, {"digits": 1, "percent": True}, "83.3%"),
        (1, {"percent": True}, "100%"),
        (-0.0004, {"digits": 3}, "0.000"),
        (-0.0004, {"percent": True}, "0%"),
        (0.0004, {"digits": 3, "signed": True}, "0.000"),
        (-0.0004, {"digits": 3, "signed_zero": True}, "−0.000"),
        (0.125, {"digits": 2}, "0.13"),
        (1 / 8, {"percent": True}, "13%"),
        (3 / 8, {"percent": True}, "38%"),
        (2.675, {"digits": 2}, "2.68"),  # the float is a hair below the half
        (-2.5, {}, "−3"),
    ],
)
def test_a_number_is_printed(number, style, shown):
    assert format_number(number, **style) == shown


@pytest.mark.parametrize(
    ("number", "format_", "shown"),
    [
        (0.5876, ".3f", "0.588"),
        (0.0624, "+.3f", "+0.062"),
        (0.8333, ".1%", "83.3%"),
        (0.6 - 0.4, ".0%p", "20%p"),
        (3e-22, ".2g", "3.0×10⁻²²"),
        (0.012345, ".2g", "0.012"),
        (12345.6, ".2g", "12,000"),
        (3e-22, "<.3f", "< 0.001"),
        (0.0126, "<.3f", "0.013"),
        (2024, "d", "2024"),
    ],
)
def test_a_format_says_how(number, format_, shown):
    assert format_number(number, **style_of(format_)) == shown


@pytest.mark.parametrize("format_", ["3", "f", ".3e", "{:.3f}", "%.3f"])
def test_what_is_no_format_is_refused(format_):
    with pytest.raises(ValueError, match="is no format"):
        style_of(format_)


@pytest.mark.parametrize("number", ["nan", "inf", "-inf"])
def test_what_is_no_number_is_refused(number):
    with pytest.raises(ValueError, match="cannot be printed"):
        format_number(float(number), 3)


@pytest.mark.parametrize("digits", [-1, 1.5, "2"])
def test_impossible_digits_are_refused(digits):
    with pytest.raises(ValueError, match="how many decimals"):
        format_number(0.5, digits)


@settings(derandomize=True, max_examples=300)
@given(st.floats(-1e7, 1e7) | st.integers(-(10**20), 10**20), st.integers(0, 5), st.booleans())
def test_what_is_printed_reads_back_within_half_its_last_place(number, digits, percent):
    shown = format_number(number, digits, percent)
    assert shown.endswith("%") == percent and "-" not in shown
    whole, _, decimals = shown.strip("−%").partition(".")
    first, *groups = whole.split(",")
    assert len(decimals) == digits and 1 <= len(first) <= 3 and all(len(group) == 3 for group in groups)
    size = Fraction(int(whole.replace(",", "") + decimals), 10**digits)
    exact = abs(Fraction(number)) * (100 if percent else 1)
    assert abs(size - exact) <= Fraction(1, 2 * 10**digits) + exact * Fraction(isinstance(number, float), 10**15)
    assert shown.startswith("−") == (number < 0 and size != 0)


def test_a_value_is_an_ordinary_number_that_prints_as_shown():
    share = as_value("share", 0.7449, "74%")
    assert (share > 0.744, f"{share}", str(share), f"{share:.3f}") == (True, "74%", "74%", "0.745")
    assert pickle.loads(pickle.dumps(share)).key == "share"


def test_what_is_derived_from_a_value_is_no_value():
    share, count, station = as_value("a", 0.5, "0.5"), as_value("b", 4, "4"), as_value("c", "사당", "사당")
    derived = [share + 0, -share, abs(share), round(share, 1), count * 1, +count, station + "역", station[:]]
    assert not any(isinstance(each, Value) for each in [*derived, f"{station}", station.strip()])


def test_two_computations_may_differ_only_in_their_last_bits():
    assert same_value(0.1 + 0.2, 0.3) and same_value(4, 4.0)
    assert not any([same_value(0.5880, 0.5881), same_value("4", 4), same_value(10**12, 10**12 + 1)])
