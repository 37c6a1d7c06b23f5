"""Sources to documents to tokens to a `Cooccurrence`."""
