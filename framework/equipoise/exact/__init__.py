"""Exact numbers and exact algebra. Floats may guide the work here, but never decide an answer."""
