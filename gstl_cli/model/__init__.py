"""Losses, the row penalty, the solver and the choice of λ. Arrays only: no files."""
