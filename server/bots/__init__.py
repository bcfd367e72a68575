"""Visitors' own bots, which connect inward and are asked for their moves."""
