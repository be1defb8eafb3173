"""The puzzles that ship with Equipoise. Each is a plugin with its own entry point."""
