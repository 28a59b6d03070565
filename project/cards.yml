# The words of the model cards. scripts/card.py adds the scores.
all:
  data: GDTB, the PDTB-style layer of the GUM corpus at V11.1.0, without its Reddit texts.
en_fast: {}
en_base: {}
en_large: {}
