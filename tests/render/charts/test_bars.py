"""Bars of shares."""

from workbench.render import charts


def test_only_a_certain_share_is_labelled_100_percent():
    shares = [0.999996, 1]
    nearly, certain = charts.share_bars("Wins", ["Ann", "Bo"], shares, shares, shares).data[1].text
    assert nearly.endswith("99.9%")
    assert certain.endswith("100.0%")
