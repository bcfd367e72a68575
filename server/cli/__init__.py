"""The `qcade` command."""
