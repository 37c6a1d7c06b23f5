"""Find the everyday words that mean something else in a domain's text."""

__version__ = "0.1.0"
