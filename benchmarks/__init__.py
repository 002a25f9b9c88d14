"""Speed and memory, measured on invented answers."""
