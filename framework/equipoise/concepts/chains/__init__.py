"""Concepts for Markov chains."""
