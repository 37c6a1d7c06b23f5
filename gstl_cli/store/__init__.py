"""Versioned files for counts and fits, and exported vectors."""
