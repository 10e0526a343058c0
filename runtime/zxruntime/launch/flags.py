"""The command line of a generated module."""

import argparse
import math

_SPEEDS = ("auto", "native", "original")


def _positive(text: str, wanted: str = "a number over 0") -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")
    return number


def _speed(text: str) -> str | float:
    return text if text in _SPEEDS else _positive(text, "auto, native, original or a number over 0")


def _formatter(prog: str) -> argparse.HelpFormatter:
    # Asking for the terminal's width would import shutil, which costs as much as a short run.
    return argparse.HelpFormatter(prog, max_help_position=26, width=80)


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Play this program, which zxbas2py translated from Sinclair BASIC. It opens a"
        " window, or uses the terminal if there is no display. Ctrl-C is BREAK.",
        epilog="The exit status is 0 after report 0 or 9 or at the end of a script, 1 after any"
        " other report, and 2 if the program could not start.",
        formatter_class=_formatter,
        allow_abbrev=False,
    )
    playing = parser.add_argument_group("playing")
    hosts = playing.add_mutually_exclusive_group()
    for kind, words in (
        ("window", "play in a window, or fail if there can be none"),
        ("terminal", "play in the terminal"),
        ("headless", "never wait, and print the last screen as text"),
    ):
        hosts.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=words)
    playing.add_argument(
        "--speed",
        type=_speed,
        default="auto",
        help="auto: fast, except where time is part of the game (the default); native: as fast as"
        " Python (the default when headless); original: as the real machine; or a number, for a"
        " multiple of the original",
    )
    playing.add_argument(
        "--keys",
        metavar="MAP",
        help="what the arrow keys and a gamepad press: the keys for up, down, left, right and"
        " fire, as qaopm or up=q,fire=space",
    )
    playing.add_argument(
        "--saves",
        metavar="FOLDER",
        help="where SAVE, LPRINT and COPY write (default: NAME.saves beside the program)",
    )
    playing.add_argument(
        "--rom",
        metavar="FILE",
        help="your own copy of the machine's ROM, for programs that PEEK it or call routines in it"
        " that the runtime lacks",
    )
    playing.add_argument("--resume", action="store_true", help="go on from where you last quit")
    files = parser.add_argument_group("scripts and records")
    for flag, name, words in (
        ("--script", "FILE", "take the keys and answers from a JSON script; implies --headless"),
        ("--record", "FILE", "write the screens and the report as JSON; implies --headless"),
        ("--record-script", "FILE", "save the game as a script that replays it"),
        ("--screenshot", "FILE.png", "save the last screen as a picture"),
    ):
        files.add_argument(flag, metavar=name, help=words)
    files.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=_positive,
        help="end with the last screen after this long; implies --headless",
    )
    debugging = parser.add_argument_group("debugging, on standard error")
    debugging.add_argument("--trace", action="store_true", help="log each BASIC line as it runs")
    debugging.add_argument("--vars", action="store_true", help="list the variables at the end")
    return parser


def parse_flags() -> argparse.Namespace:
    """Exits with a message if the command line is wrong."""
    parser = argument_parser()
    given = parser.parse_args()
    for flag in "script", "record", "time-limit":
        if getattr(given, flag.replace("-", "_")) is not None:
            if given.kind not in (None, "headless"):
                parser.error(f"--{flag} runs headless, and cannot go with --{given.kind}")
            given.kind = "headless"
    return given
