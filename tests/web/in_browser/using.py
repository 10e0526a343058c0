"""Using the playground as a person does. Each step waits for its result."""

from contextlib import contextmanager

from playwright.sync_api import expect

CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"


def side(page, language):
    return page.get_by_role("textbox", name=language)


def programs(page):
    return page.get_by_label("Program", exact=True)


def own_programs(page):
    return page.locator('#programs [label="Your programs"] option')


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, button, text=""):
    """Press a button that asks a question, and agree."""
    page.once("dialog", lambda dialog: dialog.accept(text))
    click(page, button)


def rename(page, name):
    old = programs(page).input_value()
    answer(page, "Rename", name)
    expect(programs(page)).to_have_value(name)
    expect(page.locator(f'#programs option[value="{old}"]')).to_have_count(0)


def write(page, basic, python):
    click(page, "New")
    side(page, "BASIC").fill(basic)
    expect(page.locator(".python .rows")).to_contain_text(python)


def shows(page, text):
    expect(page.get_by_label("Screen text")).to_contain_text(text)


def plays(page, text, button="Play"):
    click(page, button)
    shows(page, text)


def enter(page, text):
    page.get_by_role("application").focus()
    page.keyboard.type(f"{text}\n")


@contextmanager
def menu(page):
    click(page, "Menu")
    yield page.locator(".files li")
    click(page, "Close")
