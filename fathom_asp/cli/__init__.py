"""The command line: a module for each command, and the pieces that they share."""
