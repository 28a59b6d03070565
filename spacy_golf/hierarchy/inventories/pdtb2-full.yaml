# Every sense of PDTB 2.0.
senses:
  - Temporal.Asynchronous.Precedence
  - Temporal.Asynchronous.Succession
  - Temporal.Synchrony
  - Contingency.Cause.Reason
  - Contingency.Cause.Result
  - Contingency.Pragmatic cause.Justification
  - Contingency.Condition.Hypothetical
  - Contingency.Condition.General
  - Contingency.Condition.Unreal present
  - Contingency.Condition.Unreal past
  - Contingency.Condition.Factual present
  - Contingency.Condition.Factual past
  - Contingency.Pragmatic condition.Relevance
  - Contingency.Pragmatic condition.Implicit assertion
  - Comparison.Contrast.Juxtaposition
  - Comparison.Contrast.Opposition
  - Comparison.Pragmatic contrast
  - Comparison.Concession.Expectation
  - Comparison.Concession.Contra-expectation
  - Comparison.Pragmatic concession
  - Expansion.Conjunction
  - Expansion.Instantiation
  - Expansion.Restatement.Specification
  - Expansion.Restatement.Equivalence
  - Expansion.Restatement.Generalization
  - Expansion.Alternative.Conjunctive
  - Expansion.Alternative.Disjunctive
  - Expansion.Alternative.Chosen alternative
  - Expansion.Exception
  - Expansion.List
roles:  # of Arg1 and Arg2
  Temporal.Asynchronous.Precedence: [earlier, later]
  Temporal.Asynchronous.Succession: [later, earlier]
  Contingency.Cause.Reason: [effect, cause]
  Contingency.Cause.Result: [cause, effect]
  Contingency.Pragmatic cause: [effect, cause]
  # Not on Contingency.Condition, whose direction is open in PDTB 3.0.
  Contingency.Condition.Hypothetical: [consequence, condition]
  Contingency.Condition.General: [consequence, condition]
  Contingency.Condition.Unreal present: [consequence, condition]
  Contingency.Condition.Unreal past: [consequence, condition]
  Contingency.Condition.Factual present: [consequence, condition]
  Contingency.Condition.Factual past: [consequence, condition]
  Contingency.Pragmatic condition: [consequence, condition]
  Comparison.Concession.Expectation: [denial, expectation]
  Comparison.Concession.Contra-expectation: [expectation, denial]
  Expansion.Instantiation: [general, example]
  Expansion.Restatement.Specification: [general, detail]
  Expansion.Restatement.Generalization: [detail, general]
  Expansion.Alternative.Chosen alternative: [rejected, chosen]
  Expansion.Exception: [general, exception]
