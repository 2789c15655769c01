"""Sentences. They phrase a step's claims, and work nothing out for themselves."""
