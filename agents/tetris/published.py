"""Weights that others found and published."""

DELLACHERIE = {
    "landing_height": -1.0,
    "eroded_cells": 1.0,
    "row_transitions": -1.0,
    "column_transitions": -1.0,
    "holes": -4.0,
    "wells": -1.0,
}
"""Set by hand by Pierre Dellacherie."""

BCTS = {
    "landing_height": -12.63,
    "eroded_cells": 6.60,
    "row_transitions": -9.22,
    "column_transitions": -19.77,
    "holes": -13.08,
    "wells": -10.49,
    "hole_depth": -1.61,
    "rows_with_holes": -24.04,
}
"""From Christophe Thiery and Bruno Scherrer's "Building Controllers for Tetris"."""
