# The 11 second-level senses of PDTB 2.0 that the GOLF paper uses.
senses:
  - Temporal.Asynchronous
  - Temporal.Synchrony
  - Contingency.Cause
  - Contingency.Pragmatic cause
  - Comparison.Contrast
  - Comparison.Concession
  - Expansion.Conjunction
  - Expansion.Instantiation
  - Expansion.Restatement
  - Expansion.Alternative
  - Expansion.List
