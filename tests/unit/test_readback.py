import pytest

from pytest_cdp.input import readback

FORMATTED = [
    ("2500", "$2,500.00 a year", ""),
    ("2500", "2.500,00 €", "1,00 €"),
    ("2500", "2 500 kg", " kg"),
    ("2500", "CHF 2’500.00", ""),
    ("$2,500", "$2,500.00", ""),
    ("80", "80 m²", ""),
    ("80", "80 m2", ""),
    ("-7", "-$7.00", ""),
    (".5", "0.50", ""),
    ("7", "07", ""),
    ("0731", "07/31", ""),
    ("14072031", "14.07.2031", ""),
    ("1407", "14/07/yyyy", "dd/mm/yyyy"),
    ("2041", "INV-2041", "INV-"),
    ("2041", "INV2041", "INV"),
    ("2041", "2031-2041", "2031-"),
    ("2025550100", "+1 (202) 555-0100", "+1 (___) ___-____"),
    ("2025550100", "+12025550100", "+1"),
    ("2025550100", "202.555.0100", ""),
    ("202555", "+1 (202) 555-____", ""),
    ("(202) 555-0100", "+1 202 555 0100", ""),
    ("98765432", "+47 987 65 432", ""),
    ("9161234567", "8 (916) 123-45-67", ""),
    ("12345678901", "123.456.789-01", ""),
    ("192168001001", "192.168.001.001", ""),
    ("noor", "@noor", ""),
    ("shop.test", "https://shop.test", "https://"),
    ("ff8800", "#FF8800", ""),
    ("", "+47 ___ __ ___", "+47 111 22 333"),
    ("", "EUR  a week", "EUR 80 a week"),
    ("", " kg", " kg"),
    ("", "INV-", "INV-2041"),
    ("", "https://", "https://shop.test"),
    ("", "MM/DD/YYYY", "07/14/2031"),
    ("", "$", "$5"),
    ("", "$ 0.00", "$ 43.00"),
    ("", "0 %", "42 %"),
]
CHANGED = [
    ("", "0", "42"),
    ("", "$ 1.00", "$ 43.00"),
    ("2", "20", ""),
    ("2", "12", ""),
    ("2", "-2", ""),
    ("2", "2.5", ""),
    ("2", "0.02", "0.00"),
    ("2500", "25.00", ""),
    ("2500", "25,00 €", ""),
    ("250000", "$2,500.00", ""),
    ("25000000", "250 000,00", ""),
    ("500", "1,500", ""),
    ("500", "1 500", ""),
    ("1.500", "1500", ""),
    ("1,5", "15", ""),
    ("2.55", "2.6", ""),
    ("2975", "23:59", ""),
    ("Ann", "Anna", ""),
    ("Ann", "JoAnn", ""),
    ("Ann", "Ann Lee", ""),
    ("AB1", "AB12", ""),
    ("", "0", "5"),
    ("", "10", "25"),
    ("", "wor", "word"),
    ("", "80 kg", "80 kg"),
    ("", "Hello.", "Hello."),
    ("", "+47 111 22 333", "+47 111 22 333"),
    ("", "+1 (202) ___-____", "+1 (202) 555-0100"),
]


@pytest.mark.parametrize(("given", "value", "before"), FORMATTED)
def test_formatting_may_add_punctuation_a_unit_and_a_prefix(given, value, before):
    assert readback.holds_exactly(given, value, before)


@pytest.mark.parametrize(("given", "value", "before"), CHANGED)
def test_formatting_may_not_change_the_number_or_the_letters(given, value, before):
    assert not readback.holds_exactly(given, value, before)


def test_a_part_of_a_text_counts_only_in_an_editor_with_room_for_the_rest():
    text = "\n".join(f"line {number}" for number in range(100))
    assert readback.draws_a_part(text, "line 0\nline 98\nline 99", 120)
    assert not readback.draws_a_part(text, "line 98\nline 99", 3)
    assert not readback.draws_a_part(text, "old\nline 99", 120)
    assert not readback.draws_a_part(text, "line 99\nline 98", 120)
    assert not readback.draws_a_part(text, "", 120)
