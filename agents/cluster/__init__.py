"""Running tasks on a Ray cluster. Start at `connection.py`; only it and `executor.py` import Ray."""
