"""What opref asks of an OpenVINO device. Reproducers need this where OpenVINO is not installed."""

PRECISION = "INFERENCE_PRECISION_HINT"
MODE = "EXECUTION_MODE_HINT"


def default_properties(profile: str) -> dict[str, str]:
    """Left alone, the CPU plugin picks bf16 where it can, and quantizes activations."""
    return {PRECISION: profile, MODE: "ACCURACY"}
