"""The Share button, with the app in a frame under /~/+/ as Community Cloud serves it."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.harness import field, serving, settle

UNDER = "/~/+"
SANDBOX = "allow-forms allow-same-origin allow-scripts allow-downloads allow-popups"


@pytest.fixture(scope="module")
def framed_server(browser):
    with serving(under=UNDER) as started:
        yield started


@pytest.fixture
def visit_framed(browser, framed_server):
    """The host's page is a stand-in, which hands its query on to the frame. Gives that page and the frame."""
    contexts = []

    def opened(link, allow="clipboard-write"):
        def host_page(route):
            source = f"{UNDER}/?{urlsplit(route.request.url).query}".replace("&", "&amp;")
            frame = (
                f'<iframe src="{source}" allow="{allow}" sandbox="{SANDBOX}" width=1200 height=900></iframe>'
            )
            route.fulfill(content_type="text/html", body=frame)

        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"]))
        page = contexts[-1].new_page()
        page.route(lambda url: urlsplit(url).path == "/", host_page)
        page.goto(link if link.startswith("http") else f"{framed_server.url}/?{link}")
        frame = page.frames[1]
        frame.wait_for_selector(".answer")
        settle(frame)
        return page, frame

    yield opened
    for context in contexts:
        context.close()


def test_the_copied_link_is_the_hosts_and_holds_a_number_still_being_typed(visit_framed, framed_server):
    page, frame = visit_framed("tab=planner&sd=100")
    field(frame, "Margin of error").fill("2,5")
    frame.get_by_role("button", name="Share").click()
    expect(frame.locator(".answer")).to_contain_text("32,000 runs")
    settle(frame)
    expect(frame.get_by_text("Copied.")).to_be_visible()
    expect(field(frame, "The link")).to_be_hidden()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"{framed_server.url}/?v=1&tab=planner&")
    expect(visit_framed(copied)[1].locator(".answer")).to_contain_text("32,000 runs")


def test_a_refused_clipboard_shows_the_address(visit_framed, framed_server):
    _, frame = visit_framed("tab=planner", allow="clipboard-write 'none'")
    frame.get_by_role("button", name="Share").click()
    expect(frame.get_by_text("would not copy")).to_be_visible()
    expect(field(frame, "The link")).to_be_focused()
    assert field(frame, "The link").input_value().startswith(f"{framed_server.url}/?v=1&tab=planner&")
