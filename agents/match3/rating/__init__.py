"""How hard a level is, judged by how bots of three skills fare on it."""
