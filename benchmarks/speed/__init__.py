"""The parts of `make bench`. Each has a `measure`, which prints its tables on a `Sheet`."""
