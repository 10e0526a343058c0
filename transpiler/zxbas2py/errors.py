"""Faults in the user's input, as opposed to faults in the translator."""


class TranslationError(Exception):
    """The input cannot be translated. The message names the cause, and may have several lines."""


class CommandError(Exception):
    """A file cannot be had or written as asked. The message names the cause."""
