title: GOLF on PDTB 2.0
split: test

overrides:
  initialize.components.golf_discourse.hierarchy: pdtb2

variants:
  Plain fine-tuning:
    components.golf_discourse.model.attention_layers: 0
    components.golf_discourse.model.staircase: false
    components.golf_discourse.loss.global_weight: 0.0
    components.golf_discourse.loss.local_weight: 0.0
  GOLF: {}

# Tables 1, 2, 3 and 5 of Jiang, Zhang and Wang (2023).
reference:
  "Paper: fine-tuning":
    top_f: 62.96
    top_acc: 69.98
    second_f: 40.34
    second_acc: 59.87
    connective_f: 10.06
    connective_acc: 31.45
  "Paper: GOLF base":
    top_f: 65.76
    top_acc: 72.52
    second_f: 41.74
    second_acc: 61.16
    connective_f: 11.79
    connective_acc: 32.85
    top_sec: 59.65
    top_sec_conn: 27.55
    Expansion: 79.41
    Contingency: 62.90
    Comparison: 67.71
    Temporal: 54.55
    Expansion.Restatement: 59.84
    Expansion.Conjunction: 60.28
    Expansion.Instantiation: 75.36
    Expansion.Alternative: 63.49
    Expansion.List: 27.78
    Contingency.Cause: 65.35
    Contingency.Pragmatic cause: 0.00
    Comparison.Contrast: 61.95
    Comparison.Concession: 0.00
    Temporal.Asynchronous: 63.82
    Temporal.Synchrony: 0.00
  "Paper: GOLF large":
    top_f: 69.60
    top_acc: 74.67
    second_f: 47.91
    second_acc: 63.91
    connective_f: 14.59
    connective_acc: 42.35
    top_sec: 61.79
    top_sec_conn: 36.00
    Expansion: 80.96
    Contingency: 66.54
    Comparison: 69.47
    Temporal: 61.40
    Expansion.Restatement: 59.03
    Expansion.Conjunction: 61.54
    Expansion.Instantiation: 77.98
    Expansion.Alternative: 61.54
    Expansion.List: 43.48
    Contingency.Cause: 65.98
    Contingency.Pragmatic cause: 0.00
    Comparison.Contrast: 67.57
    Comparison.Concession: 11.11
    Temporal.Asynchronous: 65.49
    Temporal.Synchrony: 13.33
