"""The routine that a names file means by a name which an earlier release gave it.

Release 0.1 put names such as `update_x_and_show_score` together from a routine's activities,
variables and messages. The routine is found again by those words.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from zxbas2py.ir import cfg
from zxbas2py.naming.summary import Kind, Summary
from zxbas2py.naming.words import vocabulary, words_of

_WORDS_FOR = {
    Kind.SAY: "show message messages text report menu instructions",
    Kind.SHOW: "show values status results",
    Kind.PICTURE: "show draw redraw characters screen animate",
    Kind.SPRITE: "show draw redraw characters character animate",
    Kind.CHANCE: "pick random event",
    Kind.ERASE: "erase redraw move animate",
    Kind.PLOT: "draw plot line lines box border picture circle circles point points",
    Kind.CLEAR: "clear screen",
    Kind.SOUND: "beep play sound sounds tune",
    Kind.ASK: "ask question questions input turn turns play",
    Kind.READ_KEY: "read key keys input move play game",
    Kind.WAIT: "wait key ask",
    Kind.DELAY: "pause",
    Kind.SET: "set reset up variables",
    Kind.READ: "read data",
    Kind.COMPUTE: "compute variables values",
    Kind.UPDATE: "update increase decrease move variables",
    Kind.POKE: "poke memory",
    Kind.MACHINE_CODE: "call machine code",
    Kind.TEST: "check maybe report",
}
_JOINING = vocabulary("and with by for from on of the handle run str array")


def find_outdated(key: str, summaries: Mapping[cfg.Routine, Summary]) -> cfg.Routine | None:
    """The one routine that has most of the key's words, or None if there is a doubt."""
    wanted = set(key.split("_")) - _JOINING
    weights: dict[cfg.Routine, dict[str, int]] = defaultdict(dict)
    for routine, summary in summaries.items():
        for action in sorted(summary.actions, key=lambda action: action.own):
            text = f"{action.subject} {action.detail} {_WORDS_FOR.get(action.kind, '')}"
            weights[routine] |= dict.fromkeys(wanted & {*words_of(text)}, 2 if action.own else 1)
    holders = Counter(word for found in weights.values() for word in found)
    # A word counts for more if few routines have it, and if it is no callee's.
    scores = {
        routine: sum(weight / holders[word] for word, weight in sorted(found.items()))
        for routine, found in weights.items()
        if 4 * len(found) >= 3 * len(wanted) > 0
    }
    best = [routine for routine, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None
