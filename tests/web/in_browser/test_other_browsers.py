"""Firefox and WebKit, which Selenium drives, since Playwright takes only its own builds."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from zxbas2py.cli import main

HERE = Path(__file__).parent
SNAKE = HERE.parents[2] / "examples/snake.bas"
PATIENCE = 300  # seconds, for Python to start on a very busy machine
NOWHERE = "data:,"
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": NOWHERE,
    "toolkit.telemetry.enabled": False,
}


def program(name):
    path = shutil.which(name)
    assert path, f"this test needs {name} on PATH: see .ci/run"
    return path


class Tab:
    """A page, in which any error or traceback fails the test."""

    def __init__(self, driver):
        self.driver = driver
        driver.command_executor.client_config.timeout = PATIENCE

    def open(self, path):
        """WebKit's driver cannot add a script, so a copy of the page is given it."""
        scripts = "".join((HERE / name).read_text() for name in ("record.js", "watch.js"))
        text = path.read_text(encoding="utf-8")
        copy = path.with_name("watched.html")
        copy.write_text(text.replace("<title>", f"<script>{scripts}</script><title>", 1), "utf-8")
        self.driver.get(copy.as_uri())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def until(self, condition):
        def is_met(driver):
            result = condition()
            assert driver.execute_script("return window.faults") == []
            return result

        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.2).until(is_met)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"))

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield Tab(driver)


@pytest.fixture
def webkit():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            settings = {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
            }
            service = webdriver.WebKitGTKService(
                program("WebKitWebDriver"), env=os.environ | settings
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield Tab(driver)
        finally:
            display.terminate()


def test_snake_is_played_to_its_end_in_firefox(make_page, firefox):
    firefox.open(make_page(SNAKE))
    firefox.shows(".screen-text", "Press any key")
    firefox.press("x")
    firefox.shows(".screen-text", "ENTER plays again")
    firefox.press("n")
    firefox.shows(".screen-text", "9 STOP statement, 4060:2")
    firefox.press(Keys.ESCAPE)
    firefox.until(lambda: firefox.find(".player").get_attribute("data-stage") == "closed")


def test_webkit_translates_and_downloads_and_reads_a_site(webkit, tmp_path):
    assert main(["--playground", str(tmp_path / "playground")]) == 0
    webkit.open(tmp_path / "playground/index.html")
    webkit.shows(".python .rows", "def main(")
    webkit.find("#new").click()
    webkit.find(".basic textarea").send_keys('20 PRINT "in webkit"')
    webkit.shows(".python .rows", '"in webkit"')

    # The driver has no downloads, so each file is taken from the link that would save it.
    for button, text in ("#module", '"in webkit"'), ("#page", "zxLoader.add("):
        webkit.driver.execute_script("window.downloaded = ''")
        webkit.find(button).click()
        webkit.until(
            lambda text=text: webkit.driver.execute_script(
                "return window.downloaded.includes(arguments[0])", text
            )
        )

    assert main([str(SNAKE), "--site", str(tmp_path / "site")]) == 0
    webkit.open(tmp_path / "site/index.html")
    webkit.shows(".count", "1 program")
    webkit.open(next((tmp_path / "site").glob("*/**/index.html")))
    webkit.shows(".python", "def main(")
    if webkit.driver.execute_script("return 'Suspending' in WebAssembly"):
        webkit.shows(".screen-text", "Press any key")
    else:
        webkit.shows(".report", "Safari or iOS 27")
        assert webkit.find(".player img").is_displayed()
