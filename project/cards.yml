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
    - AltLex and EntRel are hardly ever predicted.
    - >-
      GDTB was converted automatically from another framework. Expect lower scores on corpora
      that were annotated directly in PDTB style.
en_fast:
  description: An English discourse parser over all-MiniLM-L6-v2, distilled from en_base.
  speed: 129 supplied pairs or 1,117 words of raw text a second, on two virtual Zen 4 cores.
en_base:
  description: An English discourse parser over roberta-base.
  speed: 28.7 supplied pairs or 307 words of raw text a second, on two virtual Zen 4 cores.
en_large:
  description: >-
    An English discourse parser over roberta-large, with en_base's finder. It gains little on
    en_base, and is behind it on the implicit relations of GDTB's dev set and of GENTLE.
  speed: 9.7 supplied pairs or 116 words of raw text a second, on two virtual Zen 4 cores.
