"""Showing models and results to people."""
