"""Snake's strongest player."""

from .hamilton import Hamilton, HamiltonOptions


class ChampionOptions(HamiltonOptions):
    shortcuts: bool = True


class Champion(Hamilton):
    name = "champion"
    options_type = ChampionOptions
