"""Each step of gstl, timed beside its peer. Run `python -m benchmarks --help`."""
