"""Training that can resume, and plans of many runs."""
