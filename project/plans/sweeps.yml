# The settings that Figures 5 to 9 of the paper vary, one at a time.
title: Sweeps
split: dev

sweeps:
  L1:
    setting: components.golf_discourse.model.attention_layers
    values: [0, 1, 2, 3]
  L2:
    setting: components.golf_discourse.model.gcn_layers
    values: [1, 2, 3]
  λ1:
    setting: components.golf_discourse.loss.global_weight
    values: [0.0, 0.1, 1.0]
  λ2:
    setting: components.golf_discourse.loss.local_weight
    values: [0.0, 0.1, 1.0, 2.0]
  τ:
    setting: components.golf_discourse.loss.temperature
    values: [0.05, 0.1, 0.5]
