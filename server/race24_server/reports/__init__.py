"""What a host can learn from past matches. It only reads."""
