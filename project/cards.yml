# The words of the model cards. scripts/card.py adds the scores.
all:
  data: >-
    GDTB, the PDTB-style layer of the GUM corpus at V11.1.0, without its Reddit texts, and 3,497
    model-written, model-labelled pairs.
  credit: GUM (Zeldes 2017) was annotated by the people listed at https://gucorpling.org/gum/.
  terms: >-
    GUM's annotations are CC BY 4.0. The texts of five genres are CC BY-NC-SA, which is
    non-commercial, and four genres state no terms.
  weaknesses:
    - Most contrasts that no word signals are missed.
    - >-
      The scores named `written` are on model-written, model-labelled pairs by the author of a part
      of the training data. They overstate the accuracy on other corpora.
    - EntRel is hardly ever predicted, and GDTB's AltLex relations are mostly missed.
    - >-
      GDTB was converted automatically from another framework. Expect lower scores on corpora
      that were annotated directly in PDTB style.
en_fast:
  description: A two-pass English discourse parser over all-MiniLM-L6-v2, distilled from roberta-base.
en_base:
  description: >-
    An English discourse parser over roberta-base that reads a text once. It has also learnt
    from documents composed of model-written, model-labelled sentences.
en_large:
  description: >-
    A two-pass English discourse parser over roberta-large, with a finder over roberta-base.
