# For scripts/map_senses.py: the PDTB sense of other frameworks' labels. Labels that have none are
# left out. Two senses are for `dir` 1<2, where the second unit depends on the first, and for 1>2.
Comparison.Contrast: [kontrastea, contraste, comparison.contrast]
Comparison.Concession: [comparison.concession]
Comparison: [contrast, antitesia, antithesis, antítesis, comparison]
Comparison.Concession.Arg1-as-denier Comparison.Concession.Arg2-as-denier: [kontzesioa, concession, concesión]
Contingency.Cause.Reason Contingency.Cause.Result:
  [cause, exp-reason, exp-evidence, kausa, justifikazioa, ebidentzia, nonvolitional-cause, volitional-cause,
   evidence, causa, evidencia, justificación]
Contingency.Cause.Result Contingency.Cause.Reason: [ondorioa, nonvolitional-result, volitional-result, resultado]
Contingency.Cause: [contingency.cause, cause-result, result, explanation]
Contingency.Condition.Arg2-as-cond Contingency.Condition.Arg1-as-cond:
  [condition, baldintza, condición, contingency.condition]
Contingency.Purpose.Arg2-as-goal Contingency.Purpose.Arg1-as-goal: [helburua, purpose, propósito]
Contingency.Purpose: [contingency.goal, goal]
Expansion.Conjunction: [joint, lista, konjuntzioa, conjunction, list, conjunción, expansion.conjunction, continuation]
Expansion.Disjunction: [disjuntzioa, disjunction, disyunción, alternation]
Expansion.Equivalence: [birformulazioa, reformulación, expansion.restatement.equivalence]
Expansion.Instantiation: [elab-example, expansion.instantiation]
Expansion.Level-of-detail: [elab-aspect, laburpena, summary, resumen, expansion.restatement.specification]
Expansion: [elaborazioa, elaboration, elaboración]
Expansion.Manner.Arg2-as-manner Expansion.Manner.Arg1-as-manner: [manner-means, metodoa, means, medio]
Temporal.Asynchronous: [sekuentzia, sequence, temporal.asynchronous, narration, flashback]
Temporal.Synchronous: [temporal.synchrony]
