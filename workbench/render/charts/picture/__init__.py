"""A Plotly chart as a PNG, for wherever scripts do not run.

Plotly itself needs a browser to make one, so the chart is drawn again with Matplotlib.
"""
