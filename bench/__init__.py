"""Times opref beside PyTorch and OpenVINO. docs/performance.md gives the method."""
