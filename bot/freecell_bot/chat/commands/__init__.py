"""The chat commands, by feature. Importing a module registers its commands."""
