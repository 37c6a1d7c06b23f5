"""The one exception that is the user's to mend."""


class InputError(Exception):
    """Bad input. The message is one line that gives the file, the cause and the remedy."""
