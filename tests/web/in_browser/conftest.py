"""Real Chromium, with pages on file://. Each test waits for a condition, and never for a time."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from zxbas2py.cli import main

PATIENCE = 180_000  # milliseconds, for Python to start on a very busy machine
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
WATCH = Path(__file__).with_name("watch.js")

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert path, "these tests need Chromium: put it on PATH, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Faults(list):
    """What went wrong in any page: an error in a script or on the console, a traceback that was
    shown, or use of the network."""

    def watch(self, context):
        context.add_init_script(path=WATCH)
        context.on("weberror", lambda fault: self.append(str(fault.error)))
        context.on("console", lambda row: row.type == "error" and self.append(row.text))

    def allow(self, words):
        """This test causes faults that have these words."""
        self.allowed.append(words)


@pytest.fixture(scope="session")
def faults():
    return Faults()


@pytest.fixture(autouse=True)
def no_faults(faults, browser):
    faults.allowed = []
    yield
    for context in browser.contexts:
        context.cookies()  # a round trip, which brings the events that are on their way
    found = [fault for fault in faults if not any(words in fault for words in faults.allowed)]
    faults.clear()
    assert found == []


@pytest.fixture(scope="module")
def visit(browser, faults):
    """Opens a file in a new profile. `page.context.new_page()` is a second tab."""
    contexts = []

    def open_page(path, *, phone=False, before=""):
        context = browser.new_context(offline=True, **(PHONE if phone else {}))
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(f"if (location.href !== 'about:blank') {{ {before} }}")
        context.on("request", lambda r: r.url.startswith("http") and faults.append(r.url))
        faults.watch(context)
        page = context.new_page()
        page.goto(Path(path).as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def playground(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playground")
    assert main(["--playground", str(folder)]) == 0
    return folder / "index.html"


@pytest.fixture(scope="session")
def make_page(tmp_path_factory):
    def make(source, *flags):
        page = tmp_path_factory.mktemp("page") / "game.html"
        assert main([str(source), "--web", "-o", str(page), *flags]) == 0
        return page

    return make
