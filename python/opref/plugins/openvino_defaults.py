"""What opref asks of an OpenVINO device. Reproducers need this where OpenVINO is not installed."""

from xml.sax.saxutils import quoteattr

PRECISION = "INFERENCE_PRECISION_HINT"
MODE = "EXECUTION_MODE_HINT"


def default_properties(profile: str) -> dict[str, str]:
    """Left alone, the CPU plugin picks bf16 where it can, and quantizes activations."""
    return {PRECISION: profile, MODE: "ACCURACY"}


def registry(device: str, library: str) -> str:
    """The plugins.xml by which a library serves a device."""
    plugin = f"<plugin name={quoteattr(device.partition('.')[0])} location={quoteattr(library)}/>"
    return f"<ie><plugins>{plugin}</plugins></ie>"
