import os

import pytest

from tests.browser.harness import CHROMIUM, chromium, serving, settle


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    with serving() as started:
        yield started
        assert "Traceback" not in started.log()


@pytest.fixture
def visit(browser, server):
    """Opens a link in a fresh context. The test fails on any console error or request to another host."""
    contexts, faults = [], []

    def opened(link="", width=1366, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 1000}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request",
            lambda asked: (
                server.url in asked.url or asked.url.startswith("data:") or faults.append(asked.url)
            ),
        )
        page.goto(link if link.startswith("http") else f"{server.url}/?{link}")
        page.wait_for_selector(".answer, .notice")
        settle(page)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
