"""The parts of `qcade bot`, which runs on the machine of the bot's author."""
