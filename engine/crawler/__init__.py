"""The Crawler: a robot that drags itself along by one two-jointed arm."""
