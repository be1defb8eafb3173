"""Ways to find candidates. A method may use floats and heuristics, since a concept checks what it yields."""
