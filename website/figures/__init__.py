"""Pictures of calls. Every value in them comes from the real kernels."""
