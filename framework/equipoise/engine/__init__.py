"""Plugins, the choice of method, and the entry points `solve`, `check` and `verify`."""
