"""Fixtures for the evidence and the pages that show it."""

import os
import shutil

import pytest

from gstl_cli.proxy.loading import open_proxy
from gstl_cli.store.fits import save_fit


@pytest.fixture(scope="session")
def proxy(private_cache, tiny_proxy):
    return open_proxy(str(tiny_proxy))


@pytest.fixture(scope="session")
def fit_file(analysis, tmp_path_factory):
    path = tmp_path_factory.mktemp("fit") / "article.gstl"
    save_fit(analysis, path)
    return path


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # a busy machine is no failure
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open a page from disk. The test fails if it logs, opens a dialog or asks for anything."""
    contexts, complaints = [], []

    def open_page(path, fragment="", **options):
        contexts.append(browser.new_context(offline=True, **options))
        page, address = contexts[-1].new_page(), path.as_uri()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, complaints.append)
        page.on("request", lambda asked: asked.url == address or complaints.append(asked.url))
        page.goto(address + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [str(complaint) for complaint in complaints] == []
