"""Concepts that come with Equipoise as plugins. Each has its own entry point, and uses public names only."""
