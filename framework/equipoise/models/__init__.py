"""What is being played. Models are immutable and labelled, and know nothing of how they are solved."""
