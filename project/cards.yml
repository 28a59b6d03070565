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
xx_base:
  description: >-
    A discourse parser for many languages, over xlm-roberta-base. It was measured on English, and
    on the languages under `languages` with TED-MDB (Zeyrek et al. 2019). No other was measured.
  data: >-
    GDTB, the PDTB-style layer of the GUM corpus at V11.1.0, without its Reddit texts. Open English
    text: as en_base parsed it, with connectives taken out, and with 4,236 model-labelled gaps.
    Documents composed of model-written sentences. 3,416 pairs from DISRPT's Basque, Chinese, Dutch,
    Italian and Spanish corpora, which in short trial runs raised second-level accuracy on their
    dev sets from 31 to 52.
  credit: >-
    GUM (Zeldes 2017) was annotated by the people listed at https://gucorpling.org/gum/. The DISRPT
    corpora are by Iruskieta et al. (2013), Cheng and Li (2019), Redeker et al. (2012), Tonelli et
    al. (2010) and da Cunha et al. (2011). The open text is from OpenStax, the Open American
    National Corpus, Changelog Media, Project Gutenberg by way of LitBank, OneStopEnglish (Vajjala
    and Lučić 2018) and the English Web Treebank.
  terms: >-
    GUM's annotations are CC BY 4.0. The texts of five of its genres are CC BY-NC-SA, which is
    non-commercial, and four genres state no terms. DISRPT states no licence for the five corpora.
    OpenStax's books are CC BY 3.0. Changelog's transcripts and OneStopEnglish are CC BY-SA 4.0. The
    OANC is unrestricted, the novels are in the US public domain, and the Web Treebank's texts keep
    their owners' rights.
