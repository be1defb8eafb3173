"""What counts as an answer, and the exact check of it. Concepts never import methods."""
