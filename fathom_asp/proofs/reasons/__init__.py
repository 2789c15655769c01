"""One class for each kind of reason. It owns its premises, claims, sentence and cost."""
