"""The rules of every game, as compiled kernels with a thin Python class around them."""
