import os

from hypothesis import settings

# Keeps OpenVINO from starting its usage telemetry.
os.environ["CI"] = "true"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")
