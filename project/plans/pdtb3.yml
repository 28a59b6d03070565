title: GOLF on PDTB 3.0
split: test

overrides:
  initialize.components.golf_discourse.hierarchy: pdtb3

variants:
  Plain fine-tuning:
    components.golf_discourse.model.attention_layers: 0
    components.golf_discourse.model.staircase: false
    components.golf_discourse.loss.global_weight: 0.0
    components.golf_discourse.loss.local_weight: 0.0
  GOLF: {}

# Tables 1, 5, 8 and 9 of Jiang, Zhang and Wang (2023).
reference:
  "Paper: fine-tuning":
    top_f: 68.31
    top_acc: 71.59
    second_f: 50.63
    second_acc: 60.14
    connective_f: 14.72
    connective_acc: 39.43
  "Paper: GOLF base":
    top_f: 70.88
    top_acc: 75.03
    second_f: 55.30
    second_acc: 63.57
    connective_f: 19.21
    connective_acc: 42.54
    top_sec: 61.31
    top_sec_conn: 36.97
    Expansion: 80.01
    Contingency: 74.54
    Comparison: 64.67
    Temporal: 64.80
    Expansion.Conjunction: 64.09
    Expansion.Level-of-detail: 52.60
    Expansion.Instantiation: 72.53
    Expansion.Manner: 63.53
    Expansion.Substitution: 66.67
    Expansion.Equivalence: 25.39
    Contingency.Cause: 69.47
    Contingency.Purpose: 71.60
    Contingency.Cause+Belief: 0.00
    Contingency.Condition: 66.67
    Comparison.Concession: 59.09
    Comparison.Contrast: 43.33
    Temporal.Asynchronous: 68.79
    Temporal.Synchronous: 41.00
  "Paper: GOLF large":
    top_f: 74.21
    top_acc: 76.39
    second_f: 60.11
    second_acc: 66.42
    connective_f: 20.66
    connective_acc: 45.12
    top_sec: 64.86
    top_sec_conn: 38.26
    Expansion: 80.50
    Contingency: 74.83
    Comparison: 71.59
    Temporal: 70.92
    Expansion.Conjunction: 63.69
    Expansion.Level-of-detail: 59.29
    Expansion.Instantiation: 73.77
    Expansion.Manner: 62.61
    Expansion.Substitution: 72.22
    Expansion.Equivalence: 24.00
    Contingency.Cause: 72.49
    Contingency.Purpose: 72.73
    Contingency.Cause+Belief: 0.00
    Contingency.Condition: 92.31
    Comparison.Concession: 63.37
    Comparison.Contrast: 60.27
    Temporal.Asynchronous: 77.55
    Temporal.Synchronous: 42.27
