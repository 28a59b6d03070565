"""Labelling many documents: in batches, in resumable shards, and on a cluster."""
