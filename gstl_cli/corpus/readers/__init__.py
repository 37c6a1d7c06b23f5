"""One module a file format. Each turns decoded text, or bytes, into documents."""
