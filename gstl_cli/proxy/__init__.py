"""Pretrained vectors: their formats, downloads and cache."""
