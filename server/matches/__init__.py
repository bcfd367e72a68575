"""A match as pure logic: no I/O, and time is an argument."""
