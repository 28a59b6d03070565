# GDTB's senses, with connectives that can stand between two clauses. The corpus's own implicit
# connectives came from a model, and include fragments and words that contradict their sense.
senses:
  - Comparison.Concession.Arg1-as-denier
  - Comparison.Concession.Arg2-as-denier
  - Comparison.Contrast
  - Comparison.Similarity
  - Contingency.Cause+Belief.Reason+Belief
  - Contingency.Cause.Reason
  - Contingency.Cause.Result
  - Contingency.Condition.Arg1-as-cond
  - Contingency.Condition.Arg2-as-cond
  - Contingency.Negative-condition.Arg2-as-negCond
  - Contingency.Purpose.Arg1-as-goal
  - Contingency.Purpose.Arg2-as-goal
  - Expansion.Conjunction
  - Expansion.Disjunction
  - Expansion.Equivalence
  - Expansion.Exception.Arg1-as-excpt
  - Expansion.Exception.Arg2-as-excpt
  - Expansion.Instantiation.Arg2-as-instance
  - Expansion.Level-of-detail.Arg1-as-detail
  - Expansion.Level-of-detail.Arg2-as-detail
  - Expansion.Manner.Arg1-as-manner
  - Expansion.Manner.Arg2-as-manner
  - Expansion.Substitution.Arg1-as-subst
  - Expansion.Substitution.Arg2-as-subst
  - Temporal.Asynchronous.Precedence
  - Temporal.Asynchronous.Succession
  - Temporal.Synchronous
connectives:
  also: Expansion.Conjunction
  although: Comparison.Concession
  and: Expansion.Conjunction
  as: [Contingency.Cause.Reason, Temporal.Synchronous]
  as a result: Contingency.Cause.Result
  at the same time: Temporal.Synchronous
  because: [Contingency.Cause.Reason, Contingency.Cause+Belief]
  but: [Comparison.Concession, Comparison.Contrast, Expansion.Exception]
  by: Expansion.Manner.Arg2-as-manner
  by contrast: Comparison.Contrast
  earlier: Temporal.Asynchronous.Succession
  for example: Expansion.Instantiation
  for instance: Expansion.Instantiation
  furthermore: Expansion.Conjunction
  however: [Comparison.Concession, Comparison.Contrast]
  if: Contingency.Condition.Arg2-as-cond
  in addition: Expansion.Conjunction
  in contrast: Comparison.Contrast
  in fact: [Expansion.Conjunction, Expansion.Level-of-detail.Arg2-as-detail]
  in order: Contingency.Purpose.Arg2-as-goal
  in other words: Expansion.Equivalence
  in particular: Expansion.Level-of-detail.Arg2-as-detail
  in short: [Expansion.Level-of-detail.Arg1-as-detail, Expansion.Equivalence]
  indeed: [Expansion.Conjunction, Expansion.Level-of-detail.Arg2-as-detail, Expansion.Equivalence]
  instead: Expansion.Substitution
  later: Temporal.Asynchronous.Precedence
  meanwhile: Temporal.Synchronous
  next: Temporal.Asynchronous.Precedence
  or: Expansion.Disjunction
  otherwise: Expansion.Exception.Arg1-as-excpt
  previously: Temporal.Asynchronous.Succession
  rather: Expansion.Substitution
  similarly: Comparison.Similarity
  so: [Contingency.Cause.Result, Contingency.Purpose]
  specifically: Expansion.Level-of-detail.Arg2-as-detail
  then: [Temporal.Asynchronous.Precedence, Contingency.Condition.Arg1-as-cond]
  thereby: Expansion.Manner.Arg1-as-manner
  therefore: Contingency.Cause.Result
  thus: Contingency.Cause.Result
  unless: Contingency.Negative-condition
  when: Temporal.Asynchronous.Succession
  whereas: Comparison.Contrast
  while: [Comparison.Contrast, Temporal.Synchronous]
