title: GOLF against plain fine-tuning
split: test

variants:
  Plain fine-tuning:
    components.golf_discourse.model.attention_layers: 0
    components.golf_discourse.model.staircase: false
    components.golf_discourse.loss.global_weight: 0.0
    components.golf_discourse.loss.local_weight: 0.0
  GOLF: {}
