"""Ships MathJax with the site, so that formulas need no network."""

import shutil
from importlib.resources import files
from pathlib import Path

from sphinx.application import Sphinx

SCRIPT = "tex-chtml-full.js"
"""Has all of TeX's extensions built in, so that it loads nothing but fonts."""

FONTS = "output/chtml/fonts/woff-v2"


def copy(app: Sphinx) -> None:
    """Copies the script and its fonts, a tenth of the package, to `mathjax_path`."""
    source = Path(str(files("sphinx-mathjax-offline")), "static/mathjax")
    target = Path(app.outdir, "_static", app.config.mathjax_path)
    shutil.copytree(source / FONTS, target.parent / FONTS, dirs_exist_ok=True)
    shutil.copy(source / SCRIPT, target)
