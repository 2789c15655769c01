"""Checks a proof from its puzzle alone. It knows no technique, and never searches.

It imports nothing but Python's own library, so no fault of the prover's can fool it. Read
`chart` (the board), `claims` (what may be concluded), `replay` (steps and results), then `fields`.
"""
