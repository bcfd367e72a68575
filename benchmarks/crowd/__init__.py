"""Made-up visitors for `load.py`, and the server that they visit."""
