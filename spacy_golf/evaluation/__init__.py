"""Gold relations with the answers of a model, or of a file of predictions."""
