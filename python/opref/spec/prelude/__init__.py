"""The names that a page's definition may use, beside Python's builtins and other definitions.

A tensor is a NumPy array of objects: exact reals, ints, bools or strs. A definition returns exact
values; they are rounded, or wrapped, once to the output type afterwards.
"""
