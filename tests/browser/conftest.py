"""Real Chromium at a phone's size, on the page of a board that runs on real MicroPython."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phone import PATIENCE_MS, Phone
from tests.support.board import running_board
from tests.support.mock_camera import mock_camera

SCREEN = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="package")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def board(micropython):
    """Its shows take no time, unless a test sets the pace."""
    with running_board(micropython) as board:
        board.post("/show", {"pace": 0})
        yield board


@pytest.fixture
def new_phone(browser, board):
    """Opens the page on one more phone. An uncaught error in its script fails the test."""
    contexts, errors = [], []

    def open_phone(**options):
        contexts.append(browser.new_context(**SCREEN | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error.stack))
        phone = Phone(page, board)
        phone.open()
        return phone

    yield open_phone
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def network_camera():
    with mock_camera() as camera:
        yield camera
