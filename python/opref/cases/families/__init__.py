"""The layouts of each family of ops. Element-wise ops need none: their signature is enough."""
