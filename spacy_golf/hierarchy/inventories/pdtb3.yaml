# The 14 second-level senses of PDTB 3.0 that the GOLF paper uses.
senses:
  - Temporal.Asynchronous
  - Temporal.Synchronous
  - Contingency.Cause
  - Contingency.Cause+Belief
  - Contingency.Condition
  - Contingency.Purpose
  - Comparison.Contrast
  - Comparison.Concession
  - Expansion.Conjunction
  - Expansion.Equivalence
  - Expansion.Instantiation
  - Expansion.Level-of-detail
  - Expansion.Manner
  - Expansion.Substitution
