"""The layouts of each family of ops. Element-wise ops need none: their signature is enough.

Most layouts have distinct extents, so that a mixed-up axis shows in a shape. Some have equal ones:
there the mix-up is still a valid call, which a plugin answers wrongly rather than refuses.
"""
