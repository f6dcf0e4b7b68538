"""Sphinx's configuration. site.md describes the site, and `website` is its code."""

import sys
from importlib.metadata import version as version_of
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

project = "opref"
release = version_of("opref")
copyright = "the opref authors"
extensions = [
    "breathe",
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx_copybutton",
    "sphinx_design",
    "website",
]

myst_enable_extensions = ["attrs_block", "colon_fence", "deflist", "dollarmath"]
myst_heading_anchors = 3
smartquotes = False
mathjax_path = "mathjax/mathjax.js"
mathjax3_config = {"options": {"enableMenu": False}, "chtml": {"scale": 0.92}}

# Every reference must have a target. Those that signatures make may name other libraries' types,
# and a compiler or mypy has checked them; `opref.x` in prose may name what has no reference page.
nitpicky = True
nitpick_ignore_regex = [("cpp:identifier", ".*"), ("py:(class|data|obj)", ".*")]

default_role = "literal"
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"
breathe_domain_by_extension = {"h": "cpp"}
breathe_show_include = False

html_theme = "furo"
html_title = "opref"
html_static_path = ["../website/static"]
html_css_files = ["site.css", "figures.css"]
html_js_files = [("site.js", {"defer": "defer"})]
html_favicon = "../website/static/icon.svg"
html_search_scorer = str(Path(__file__).parents[1] / "website/scorer.js")
html_copy_source = False
html_use_index = False
html_domain_indices = False
html_show_sphinx = False
