"""The reference of the C++ and Python interfaces."""
