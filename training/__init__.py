"""Trains the trees behind the default score and `--method terms`: `python -m training --help`."""
