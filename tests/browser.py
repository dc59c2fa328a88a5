"""A real browser. Import the fixtures into a conftest.py or a test module to use them."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

MARKUP = """<img src=x onerror="document.title='run'"><script>document.title='run'</script> {{ 7*7 }} $x^$"""


@pytest.fixture
def browser():
    """Playwright runs an event loop in this thread until the test ends, so `asyncio.run` must come first."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """`page.requested` holds every address that it has asked for."""
    page = browser.new_page()
    page.requested = []
    page.on("request", lambda request: page.requested.append(request.url))
    return page
