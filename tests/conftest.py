import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

# Keeps OpenVINO from starting its usage telemetry.
os.environ["CI"] = "true"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture
def browser_page():
    """A tab of the system's Chromium, which is offline: it can open only files."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_context(offline=True).new_page()
        browser.close()
