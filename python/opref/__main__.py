"""``python -m opref`` is the ``opref`` command."""

import sys

from opref.cli import main

sys.exit(main())
