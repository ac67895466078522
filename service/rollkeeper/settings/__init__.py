"""The GM's configuration file: found, checked and edited."""
