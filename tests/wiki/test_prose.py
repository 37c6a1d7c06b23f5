import pytest

from gstl_cli.corpus.wiki.prose import clean


def formula(symbols, tex, end="\n"):
    lines = "".join(f"        {symbol}\n" for symbol in symbols)
    return f"\n  \n    \n      \n{lines}      \n    \n    {{\\displaystyle {tex}}}\n  {end}"


@pytest.mark.parametrize("end", ["\n", ""])
def test_a_formula_does_not_break_its_sentence(end):
    sine, n = formula(["sin", "x"], r"\sin {x}", end), formula("n", "n", end)
    assert clean(f"Take {sine} in an {n}-dimensional space.\nNext.") == (
        "Take in an n-dimensional space.\n\nNext.\n"
    )


def test_a_displayed_formula_leaves_nothing():
    extract = f"It follows that\n{formula(['log', 'y'], 'log y')}\n\n\n== Uses ==\nMany."
    assert clean(extract) == "It follows that\n\nMany.\n"


def test_tex_inside_a_line_goes_up_to_its_own_brace():
    assert clean(r"The set {\textstyle \{{\frac {a}{b}}} is open.") == "The set is open.\n"


def test_back_matter_goes_with_its_subsections_only():
    extract = (
        "Lead.\n== History ==\nOld.\n=== Notes ===\nA note.\n=== Later ===\nNew.\n"
        "== See also ==\nOther\n=== Lists ===\nMore\n== Legacy ==\nLasting.\n== Weblinks ==\nSite"
    )
    assert clean(extract) == "Lead.\n\nOld.\n\nNew.\n\nLasting.\n"
