"""Searching board games."""
