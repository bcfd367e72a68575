"""Challenges: many people play one seed. The daily challenge and the class link are its two faces."""
