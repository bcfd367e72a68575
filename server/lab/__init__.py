"""The classroom labs: what each page asks, answered from its settings alone."""
