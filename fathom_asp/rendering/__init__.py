"""Boards drawn for the terminal, as SVG and as PDF."""
