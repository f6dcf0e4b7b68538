"""The op pages: their parser, and the exact arithmetic that executes their definitions."""
