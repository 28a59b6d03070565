# Every sense of PDTB 3.0.
senses:
  - Temporal.Asynchronous.Precedence
  - Temporal.Asynchronous.Succession
  - Temporal.Synchronous
  - Contingency.Cause.Reason
  - Contingency.Cause.Result
  - Contingency.Negative-cause.NegResult
  - Contingency.Cause+Belief.Reason+Belief
  - Contingency.Cause+Belief.Result+Belief
  - Contingency.Cause+SpeechAct.Reason+SpeechAct
  - Contingency.Cause+SpeechAct.Result+SpeechAct
  - Contingency.Condition.Arg1-as-cond
  - Contingency.Condition.Arg2-as-cond
  - Contingency.Condition+SpeechAct
  - Contingency.Negative-condition.Arg1-as-negCond
  - Contingency.Negative-condition.Arg2-as-negCond
  - Contingency.Negative-condition+SpeechAct
  - Contingency.Purpose.Arg1-as-goal
  - Contingency.Purpose.Arg2-as-goal
  - Comparison.Contrast
  - Comparison.Similarity
  - Comparison.Concession.Arg1-as-denier
  - Comparison.Concession.Arg2-as-denier
  - Comparison.Concession+SpeechAct.Arg2-as-denier+SpeechAct
  - Expansion.Conjunction
  - Expansion.Disjunction
  - Expansion.Equivalence
  - Expansion.Exception.Arg1-as-excpt
  - Expansion.Exception.Arg2-as-excpt
  - Expansion.Instantiation.Arg1-as-instance
  - Expansion.Instantiation.Arg2-as-instance
  - Expansion.Level-of-detail.Arg1-as-detail
  - Expansion.Level-of-detail.Arg2-as-detail
  - Expansion.Manner.Arg1-as-manner
  - Expansion.Manner.Arg2-as-manner
  - Expansion.Substitution.Arg1-as-subst
  - Expansion.Substitution.Arg2-as-subst
roles:  # of Arg1 and Arg2
  Contingency.Cause.Reason: [effect, cause]
  Contingency.Cause.Result: [cause, effect]
  Contingency.Negative-cause: [cause, effect]
  Contingency.Cause+Belief.Reason+Belief: [effect, cause]
  Contingency.Cause+Belief.Result+Belief: [cause, effect]
  Contingency.Cause+SpeechAct.Reason+SpeechAct: [effect, cause]
  Contingency.Cause+SpeechAct.Result+SpeechAct: [cause, effect]
  Contingency.Condition.Arg1-as-cond: [condition, consequence]
  Contingency.Condition.Arg2-as-cond: [consequence, condition]
  Contingency.Condition+SpeechAct: [consequence, condition]
  Contingency.Negative-condition.Arg1-as-negCond: [condition, consequence]
  Contingency.Negative-condition.Arg2-as-negCond: [consequence, condition]
  Contingency.Negative-condition+SpeechAct: [consequence, condition]
  Contingency.Purpose.Arg1-as-goal: [goal, action]
  Contingency.Purpose.Arg2-as-goal: [action, goal]
  Temporal.Asynchronous.Precedence: [earlier, later]
  Temporal.Asynchronous.Succession: [later, earlier]
  Comparison.Concession.Arg1-as-denier: [denial, expectation]
  Comparison.Concession.Arg2-as-denier: [expectation, denial]
  Comparison.Concession+SpeechAct: [expectation, denial]
  Expansion.Instantiation.Arg1-as-instance: [example, general]
  Expansion.Instantiation.Arg2-as-instance: [general, example]
  Expansion.Level-of-detail.Arg1-as-detail: [detail, general]
  Expansion.Level-of-detail.Arg2-as-detail: [general, detail]
  Expansion.Exception.Arg1-as-excpt: [exception, general]
  Expansion.Exception.Arg2-as-excpt: [general, exception]
  Expansion.Manner.Arg1-as-manner: [manner, action]
  Expansion.Manner.Arg2-as-manner: [action, manner]
  Expansion.Substitution.Arg1-as-subst: [chosen, rejected]
  Expansion.Substitution.Arg2-as-subst: [rejected, chosen]
