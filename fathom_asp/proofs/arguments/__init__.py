"""A person's own argument: read it, judge it, and write one from a proof."""
