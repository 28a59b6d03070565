title: Ablation
split: test

variants:
  GOLF: {}
  without MHIA:
    components.golf_discourse.model.attention_layers: 0
  without staircase:
    components.golf_discourse.model.staircase: false
  without MHIA and staircase:
    components.golf_discourse.model.attention_layers: 0
    components.golf_discourse.model.staircase: false
  without global loss:
    components.golf_discourse.loss.global_weight: 0.0
  without local loss:
    components.golf_discourse.loss.local_weight: 0.0
  without both losses:
    components.golf_discourse.loss.global_weight: 0.0
    components.golf_discourse.loss.local_weight: 0.0
  hard local loss:
    components.golf_discourse.loss.local_targets: hard
  Plain fine-tuning:
    components.golf_discourse.model.attention_layers: 0
    components.golf_discourse.model.staircase: false
    components.golf_discourse.loss.global_weight: 0.0
    components.golf_discourse.loss.local_weight: 0.0

# Table 4 of Jiang, Zhang and Wang (2023): roberta-base on PDTB 2.0.
reference:
  "Paper, PDTB 2.0: GOLF":
    top_f: 65.76
    top_acc: 72.52
    second_f: 41.74
    second_acc: 61.16
    connective_f: 11.79
    connective_acc: 32.85
    top_sec: 59.65
    top_sec_conn: 27.55
  "Paper, PDTB 2.0: without MHIA":
    top_f: 64.97
    top_acc: 71.85
    second_f: 41.07
    second_acc: 60.52
    connective_f: 10.80
    connective_acc: 31.69
    top_sec: 58.52
  "Paper, PDTB 2.0: without staircase":
    top_f: 65.43
    top_acc: 72.25
    second_f: 41.12
    second_acc: 60.81
    connective_f: 10.81
    connective_acc: 31.40
    top_sec: 58.43
    top_sec_conn: 26.08
  "Paper, PDTB 2.0: without MHIA and staircase":
    top_f: 64.77
    top_acc: 71.98
    second_f: 40.99
    second_acc: 60.10
    connective_f: 10.76
    connective_acc: 31.65
    top_sec: 58.49
    top_sec_conn: 26.22
  "Paper, PDTB 2.0: without global loss":
    top_f: 65.37
    top_acc: 71.61
    second_f: 40.78
    second_acc: 60.40
    connective_f: 11.56
    connective_acc: 32.73
    top_sec: 59.01
    top_sec_conn: 26.86
  "Paper, PDTB 2.0: without local loss":
    top_f: 64.34
    top_acc: 71.32
    second_f: 40.24
    second_acc: 60.42
    connective_f: 10.76
    connective_acc: 31.88
    top_sec: 58.69
    top_sec_conn: 26.37
  "Paper, PDTB 2.0: without both losses":
    top_f: 63.85
    top_acc: 71.04
    second_f: 39.98
    second_acc: 59.92
    connective_f: 10.72
    connective_acc: 30.47
    top_sec: 58.23
    top_sec_conn: 25.89
  "Paper, PDTB 2.0: hard local loss":
    top_f: 64.58
    top_acc: 71.56
    second_f: 41.20
    second_acc: 61.07
    connective_f: 11.43
    connective_acc: 32.55
    top_sec: 59.24
    top_sec_conn: 27.05
