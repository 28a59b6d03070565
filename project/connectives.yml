# What scripts/hide.py takes out of open text. `senses` are shares, the likeliest first, and `most`
# is how many examples a group gives. `opening` connectives start a sentence, and at `joining` ones
# a sentence is cut in two.
- opening: [but, however, yet]
  joining: [but]
  senses: {Comparison.Concession.Arg2-as-denier: 0.55, Comparison.Contrast: 0.45}
  most: 6000
- opening: [nevertheless, nonetheless, even so, "still,", despite this]
  senses: {Comparison.Concession.Arg2-as-denier: 1}
  most: 1500
- opening: [in contrast, by contrast, conversely, on the other hand, in comparison, by comparison]
  joining: [whereas]
  senses: {Comparison.Contrast: 1}
  most: 3000
- opening: [similarly, likewise, in the same way]
  senses: {Comparison.Similarity: 0.5, Expansion.Conjunction: 0.5}
  most: 700
- opening: [because, for, after all]
  joining: [because, for]
  senses: {Contingency.Cause.Reason: 1}
  most: 7000
- opening: [so, thus, therefore, hence, consequently, as a result, accordingly, as a consequence, for this reason]
  joining: [so]
  senses: {Contingency.Cause.Result: 1}
  most: 7000
- opening: [and, also, moreover, furthermore, in addition, additionally, "further,", besides, plus]
  senses: {Expansion.Conjunction: 1}
  most: 8000
- opening: [for example, for instance]
  senses: {Expansion.Instantiation.Arg2-as-instance: 1}
  most: 2500
- opening: [specifically, in particular, more specifically, "briefly,"]
  senses: {Expansion.Level-of-detail.Arg2-as-detail: 1}
  most: 2000
- opening: [in fact, indeed]
  senses: {Expansion.Level-of-detail.Arg2-as-detail: 0.65, Expansion.Conjunction: 0.35}
  most: 2000
- opening: [in short, "overall,", in summary, in sum, taken together]
  senses: {Expansion.Level-of-detail.Arg1-as-detail: 0.6, Contingency.Cause.Result: 0.4}
  most: 500
- opening: [in other words, "that is,"]
  senses: {Expansion.Equivalence: 1}
  most: 700
- opening: [instead, "rather,", on the contrary]
  senses: {Expansion.Substitution.Arg2-as-subst: 1}
  most: 800
- opening: [then, "next,", "later,", afterwards, afterward, subsequently, presently, eventually, "after that,"]
  senses: {Temporal.Asynchronous.Precedence: 1}
  most: 3500
- opening: ["previously,", "earlier,", "before that,"]
  senses: {Temporal.Asynchronous.Succession: 1}
  most: 300
- opening: [meanwhile, at the same time, in the meantime]
  senses: {Temporal.Synchronous: 0.6, Expansion.Conjunction: 0.25, Comparison.Contrast: 0.15}
  most: 600
