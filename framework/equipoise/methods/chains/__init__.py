"""Solving first-step equations."""
