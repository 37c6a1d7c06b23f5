"""Readers of vector files."""
