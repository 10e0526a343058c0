"""The keys as a program sees them.

The host adds presses, perhaps from a signal handler while the program is taking them.
A press waits in a queue until the program has seen it, so a tap between two looks is not lost.
"""

import math
from collections import Counter, deque
from collections.abc import Callable, Hashable

from zxruntime.hosts.live.keys import Key

_STALE = 2.0  # a press that nothing has looked at for this long was not meant for what comes next
_LEAST_HOLD = 0.05  # programs test INKEY$ and then read it, so a tap lasts this long once seen
_GAP = 0.02  # no key is down for this long between two presses, for loops that await a release
_AFTER_PAUSE = 0.25  # the key that ends a PAUSE waits this long for an INKEY$
_REPEAT_DELAY, _REPEAT_PERIOD = 0.5, 0.08
# A terminal reports no release. A key counts as down for a little longer than the time between
# its repeats. The same key sent again sooner than any keyboard repeats was pasted.
_TERMINAL_HOLD, _FASTEST_REPEAT = 0.1, 0.008


class _Press:
    def __init__(self, key: Key, start: float, end: float, *, repeat: bool = False) -> None:
        self.key = key
        self.start = start
        self.end = end
        self.repeat = repeat
        self.used = False  # typed into an INPUT, so it is not also a key that is down
        self.reported = False  # as LAST K


class Keyboard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._down: dict[Hashable, _Press] = {}  # replaced and never changed, oldest first
        self._shifts: dict[Hashable, str] = {}  # also replaced and never changed
        self._unseen: deque[_Press] = deque()
        self._next_repeat = math.inf
        self._typed_at = -math.inf
        self._visits: dict[Hashable, float] = {}  # when each place in the program last looked
        self._shown: _Press | None = None  # the press that the program saw last
        self._shown_at = self._shown_until = -math.inf
        self._owed: set[Hashable] = set()  # the places that are still to see it
        self._seen_by = Counter[Hashable]()  # how often each place has seen it
        self._looked = True  # the shown press has been read, and has not only ended a PAUSE
        self._gap_seen = True

    # The host's side

    def press(self, source: Hashable, key: Key) -> None:
        """A key goes down. `source` identifies the physical key or button."""
        now = self._clock()
        if source not in self._down:
            press = _Press(key, now, math.inf)
            self._unseen.append(press)
            self._down = self._down | {source: press}
            self._next_repeat = now + _REPEAT_DELAY

    def press_shift(self, source: Hashable, name: str) -> None:
        self._shifts = self._shifts | {source: name}

    def release(self, source: Hashable) -> None:
        self._shifts = {other: name for other, name in self._shifts.items() if other != source}
        if press := self._down.get(source):
            press.end = self._clock()
            if press is next(reversed(self._down.values())):
                self._next_repeat = math.inf
            self._down = {other: held for other, held in self._down.items() if held is not press}

    def release_all(self) -> None:
        self._shifts = {}
        for source in self._down:
            self.release(source)

    def repeat(self) -> bool:
        """Repeat the newest key that is held, if it is time to."""
        now = self._clock()
        if now < self._next_repeat or self._unseen or not self._down:
            return False
        self._next_repeat = now + _REPEAT_PERIOD
        self._unseen.append(_Press(next(reversed(self._down.values())).key, now, now, repeat=True))
        return True

    def tap(self, key: Key) -> None:
        """A key whose release will not be reported."""
        now = self._clock()
        press = _Press(key, now, now + _TERMINAL_HOLD)
        last = self._down.get(None)
        if last and last.key == key and now - (last.end - _TERMINAL_HOLD) > _FASTEST_REPEAT:
            press.repeat = now < last.end
        if last:
            last.end = press.end if press.repeat else min(last.end, now)
        self._unseen.append(press)
        if not press.repeat:
            others = {source: held for source, held in self._down.items() if source is not None}
            self._down = others | {None: press}

    # The program's side

    @property
    def shifts(self) -> frozenset[str]:
        return frozenset(self._shifts.values())

    @property
    def settled(self) -> bool:
        """True if the keys will stay as they are until the host reports a change."""
        press = self._down.get(None)
        until = max(self._shown_until + _GAP, press.end if press else -math.inf)
        return not self._unseen and self._clock() > until

    @property
    def has_new_press(self) -> bool:
        return any(not press.repeat for press in tuple(self._unseen))

    def forget(self) -> None:
        self._unseen.clear()
        self._shown = None

    def typed(self) -> Key | None:
        """The next key for an INPUT. Typing ahead stays fresh for as long as INPUTs take it."""
        now = self._clock()
        if not (press := self._next(now, fresh_since=self._typed_at)):
            return None
        self._unseen.popleft()
        self._typed_at = now
        self._shown = None
        press.used = True
        return press.key

    def look(self, site: Hashable) -> Key | None:
        """The one key that INKEY$ sees from a place in the program."""
        now = self._clock()
        press = self._tap(site, now) if self._shown or self._unseen else None
        if site is not None:
            self._visits[site] = now
            if press:
                self._seen_by[site] += 1
        if not press and self._down and not self._unseen:
            press = next(reversed(self._held(now)), None)
        self._gap_seen = not press
        return press.key if press else None

    def look_at_all(self, site: Hashable) -> list[Key]:
        """Every key that is down, for the keyboard's ports and the joystick."""
        keys = [press.key for press in self._held(self._clock())]
        return [*keys, key] if (key := self.look(site)) else keys

    def ends_pause(self, site: Hashable) -> bool:
        """True if there is a new press, which is left for the INKEY$ that follows."""
        now = self._clock()
        if press := self._next(now):
            self._show(press, site, now)
            self._looked = False
        return press is not None

    def visited(self, site: Hashable) -> None:
        """A PAUSE has ended at this place."""
        self._visits[site] = self._clock()

    def new_key(self) -> Key | None:
        """A key that has been pressed since the last call, as the Spectrum's LAST K has it."""
        now = self._clock()
        press = self._shown
        if not press or press.reported or now > self._shown_at + _AFTER_PAUSE:
            if not (press := self._next(now)):
                return None
            self._show(press, None, now)
        press.reported = True
        return press.key

    def _held(self, now: float) -> list[_Press]:
        return [p for p in self._down.values() if now < p.end and not p.used and not p.key.edits]

    def _next(self, now: float, fresh_since: float = -math.inf) -> _Press | None:
        while self._unseen:
            press = self._unseen[0]
            if now < max(press.start, fresh_since) + (_AFTER_PAUSE if press.repeat else _STALE):
                return press
            self._unseen.popleft()
        return None

    def _tap(self, site: Hashable, now: float) -> _Press | None:
        if self._shown and self._still_shown(site, now):
            return self._shown
        while (press := self._next(now)) and (press.repeat or press.key.edits):
            self._unseen.popleft()
        if not press:
            if now > self._shown_at + _STALE:
                self._shown = None
            return None
        if self._needs_gap(press, site, now):
            return None
        self._show(press, site, now)
        return press

    def _needs_gap(self, press: _Press, site: Hashable, now: float) -> bool:
        # A game that has come round to the test that saw the last key, and slowly, is not waiting
        # for a release. A gap would make the second of two quick turns a move late. A test that
        # saw it twice is in a quick loop, however long the host has since let it sleep.
        came_round = self._seen_by[site] == 1 and now > self._visits.get(site, now) + _LEAST_HOLD
        if came_round and self._shown and self._shown.key != press.key:
            return False
        if now < self._shown_until + _GAP:
            return True
        # A key that is still down needs none if the program has been too slow to notice one.
        return not self._gap_seen and not press.start + _GAP <= now < press.end

    def _still_shown(self, site: Hashable, now: float) -> bool:
        if not self._looked and now < self._shown_at + _AFTER_PAUSE:
            self._shown_until = now + _LEAST_HOLD
        self._looked = True
        owed = site in self._owed and now < self._shown_at + _STALE
        self._owed.discard(site)
        return owed or now < self._shown_until

    def _show(self, press: _Press, site: Hashable, now: float) -> None:
        self._unseen.popleft()
        self._shown, self._shown_at, self._shown_until = press, now, now + _LEAST_HOLD
        self._looked = True
        self._seen_by.clear()
        # A slow game tests for each of its keys in turn. Every test in its last trip of the loop
        # sees this press once, however soon the key is released.
        last_time = self._visits.get(site, -math.inf)
        recent = now < last_time + _STALE
        self._owed = {other for other, at in self._visits.items() if recent and at > last_time}
