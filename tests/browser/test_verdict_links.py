import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.harness import settle

COUNTS = json.dumps({"days": [["Sent A", "200", "8"], ["Sent B", "200", "14"]], "better": "higher"})


def test_back_and_forward_step_between_a_link_and_ones_own_scores(visit):
    page = visit(urlencode({"tab": "scores", "summaries": COUNTS}))
    said = page.locator(".answer:visible")
    page.get_by_role("button", name="Use my own scores").click()
    expect(said).to_contain_text("Dijkstra", timeout=20_000)
    settle(page)
    assert "Sent" not in page.url
    page.go_back()
    expect(said).to_contain_text("Sent B is ahead", timeout=20_000)
    settle(page)
    page.go_forward()
    expect(said).to_contain_text("Dijkstra", timeout=20_000)
