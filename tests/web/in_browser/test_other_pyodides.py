"""Pages from --cdn, for which a local server stands in, and from --pyodide with no Node.js."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from zxbas2py.web import pyodide

PROGRAM = Path(__file__).with_name("features.bas")


class OpenToAll(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.fixture
def copy(tmp_path):
    for name, content in pyodide.files(None, print).items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_a_small_page_gets_pyodide_from_its_cdn(browser, make_page, copy, monkeypatch, faults):
    faults.allow("404")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(OpenToAll, directory=copy)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(pyodide, "CDN", f"http://127.0.0.1:{server.server_port}/")
        with browser.new_context() as context:
            faults.watch(context)
            page = context.new_page()
            page.goto(make_page(PROGRAM, "--cdn").as_uri())
            expect(page.get_by_label("Screen text")).to_contain_text("Which test?")
            (copy / "pyodide.mjs").unlink()
            context.route("**/nothing", lambda route: route.abort())  # which turns the cache off
            page.reload()
            expect(page.locator(".problem")).to_contain_text("needs the internet")
        server.shutdown()


def test_npms_own_settings_do_not_lose_the_download(copy, monkeypatch):
    tarball = pyodide.cache_folder() / f"pyodide-{pyodide.VERSION}.tgz"
    monkeypatch.setattr(pyodide, "_PACKAGE", str(tarball))  # which npm packs with no network
    monkeypatch.setenv("ZXBAS2PY_CACHE", str(copy / "empty"))
    monkeypatch.setenv("npm_config_pack_destination", str(copy))
    monkeypatch.setenv("npm_config_dry_run", "true")
    assert pyodide.files(None, print).keys() == pyodide.HASHES.keys()


def test_a_page_is_made_with_neither_npm_nor_node(visit, make_page, copy, monkeypatch):
    monkeypatch.setenv("ZXBAS2PY_CACHE", str(copy / "empty"))
    monkeypatch.setattr("shutil.which", lambda name: None)
    file = make_page(PROGRAM, "--pyodide", str(copy))
    assert file.stat().st_size <= 8_000_000
    expect(visit(file).get_by_label("Screen text")).to_contain_text("Which test?")
