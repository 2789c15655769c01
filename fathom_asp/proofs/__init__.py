"""Turns the deductions that the rules offer into trimmed, worded proofs."""
