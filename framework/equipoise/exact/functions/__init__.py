"""Exact functions of one free parameter. They stand in for numbers, so a concept's check runs on them unchanged."""
