"""The machine that the program runs on: its files, and what is installed."""
