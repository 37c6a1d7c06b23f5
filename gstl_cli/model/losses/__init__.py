"""One module a loss."""
