"""Sphinx's configuration."""

project = "opref"
copyright = "the opref authors"
extensions = ["myst_parser", "sphinx-mathjax-offline"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
html_theme = "furo"
html_title = "opref"
