import os
import shutil

import pytest
from hypothesis import settings

from tests.publications import PROJECT, minimal

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def publication(tmp_path):
    return minimal(tmp_path / "publication")


@pytest.fixture(scope="session")
def shared():
    """Reference material that is not ours to ship, kept beside the checkout."""
    folder = PROJECT.parent / "shared"
    if not (folder / "real").is_dir():
        pytest.skip("the reference material in ../shared is absent")
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    with browser.new_context(accept_downloads=True) as context:
        yield context.new_page()
