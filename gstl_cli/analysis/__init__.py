"""From counts and a proxy to rankings, flags, evidence and evaluation."""
