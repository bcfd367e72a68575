"""What the host does to the stored data: backing up, restoring and pruning."""
