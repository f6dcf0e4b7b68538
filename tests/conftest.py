import os
import shlex
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from opref.cli import main

pytest_plugins = ["pytester"]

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


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs an opref command in an empty folder, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return run
