import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/games/new/", "/local/"])
def test_most_boards_are_offered_for_plain_closed_boards_only(visit, path):
    page = visit(path=path, java_script_enabled=False)
    if path == "/local/":
        page.locator("[popovertarget=new-game]").first.click()
    page.get_by_text("Rules for won and drawn boards").click()
    option = page.get_by_text("Most boards win")
    expect(option).to_be_hidden()
    page.get_by_text("You play in any undecided board").click()
    expect(option).to_be_visible()
    page.get_by_text("Both players").click()
    expect(option).to_be_hidden()
