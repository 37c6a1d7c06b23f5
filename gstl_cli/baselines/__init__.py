"""Other ways to rank words, one module each, all with one signature."""
