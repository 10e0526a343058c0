"""From the page's events to the machine's keys and the host's commands."""

from zxruntime.hosts.browser.folder import FolderWatch
from zxruntime.hosts.browser.keycaps import meaning_of
from zxruntime.hosts.live.host import LiveHost


class PageEvents:
    """Each event from the page names one of these methods. A `source` identifies a key."""

    def __init__(self, host: LiveHost, watch: FolderWatch) -> None:
        self._host = host
        self._keyboard = host.keyboard
        self.file_changed = watch.take
        self.paste = host.paste
        self.command = host.command

    def typed(self, source: str, text: str, plain: str) -> None:
        """`plain` is the letter or digit on the key, if it has one."""
        key = self._host.keymap.typed(text)
        self._host.press(source, key._replace(matrix=frozenset(plain)) if plain else key)

    def named(self, source: str, name: str, shift: bool) -> None:
        self._host.press(source, self._host.keymap.named(name, shift=shift))

    def drawn(self, source: str, key: str) -> None:
        host = self._host
        host.press(source, meaning_of(key, self._keyboard.shifts, host.screen.dialect, host.keymap))

    def button(self, source: str, character: str) -> None:
        self._host.press(source, self._host.keymap.pressing(character))

    def tapped(self) -> None:
        """A finger on the picture closes the help and ends a pause, as a key would."""
        self._host.display.release()

    def shift(self, source: str, name: str) -> None:
        self._keyboard.press_shift(source, name)

    def release(self, source: str) -> None:
        self._keyboard.release(source)

    def release_keys(self) -> None:
        """The focus has gone, and no release will be reported."""
        self._keyboard.release_all()
