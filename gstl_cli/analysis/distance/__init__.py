"""How far corpora lie from each other, and from general usage."""
