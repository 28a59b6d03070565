# The words of the model cards. scripts/card.py adds the scores.
all:
  data: >-
    GDTB, the PDTB-style layer of the GUM corpus at V11.1.0, without its Reddit texts. Open English
    text with connectives taken out, with 4,236 model-labelled gaps, and (except for en_large) as
    en_large parsed it. Documents composed of model-written, model-labelled sentences.
  credit: >-
    GUM (Zeldes 2017) was annotated by the people listed at https://gucorpling.org/gum/. The open
    text is from OpenStax, the Open American National Corpus, Changelog Media, Project Gutenberg by
    way of LitBank, OneStopEnglish (Vajjala and Lučić 2018) and the English Web Treebank.
  terms: >-
    GUM's annotations are CC BY 4.0. The texts of five of its genres are CC BY-NC-SA, which is
    non-commercial, and four genres state no terms. OpenStax's books are CC BY 3.0. Changelog's
    transcripts and OneStopEnglish are CC BY-SA 4.0. The OANC is unrestricted, the novels are in the
    US public domain, and the Web Treebank's texts keep their owners' rights.
  weaknesses:
    - Many contrasts that no word signals are missed.
    - EntRel is hardly ever predicted, and GDTB's AltLex relations are mostly missed.
    - >-
      GDTB was converted automatically from another framework. Expect lower scores on corpora
      that were annotated directly in PDTB style.
    - The scores named `discogem-dev` are on a dev set, which had a part in choosing the model.
en_fast:
  description: >-
    A small English discourse parser that ships whole. All its weights were trained, starting from
    sentence-transformers' all-MiniLM-L6-v2 (Apache 2.0).
en_base:
  description: An English discourse parser over roberta-base.
en_large:
  description: An English discourse parser over roberta-large, and the teacher of the others.
xx_base:
  description: >-
    A discourse parser for many languages, over xlm-roberta-base. It was measured on English and on
    those under `languages`, with TED-MDB (Zeyrek et al. 2019). No other language was measured.
