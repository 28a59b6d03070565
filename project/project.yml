title: "Discourse relations with GOLF"
description: "Trains `golf_discourse` on GDTB and runs the paper's experiments. See docs/training.md."

vars:
  # A file in ../configs, without its extension.
  config: "default"
  # A GPU's number, or -1 for the CPU.
  gpu: -1
  # A copy of github.com/amir-zeldes/gum. `spacy project assets` fetches one to this default.
  gum: "assets/gum"
  # The genres of train and dev: "all", "commercial", or a list by commas.
  genres: "all"
  # Config overrides for training and experiments, such as " --vars.epochs 5".
  # On the command line the leading space keeps them from being read as the project's own.
  overrides: ""
  finder_overrides: ""
  # In the finished parser. `align` keeps the finder's own, which gives more mistakes to learn from.
  finder_threshold: 0.7
  # The model of senses that the parser starts from: a folder, or a shipped model.
  senses: "training/default/model-best"
  # The least `probability` that a one-pass parser keeps by default. Chosen on GDTB's dev set.
  min_probability: 0.25
  # The model that en_fast, xx_base and an adapted parser learn from.
  teacher: "en_base"
  # How far a parser favours rare implicit senses: `calibrate --balance`.
  balance: 0
  fast_balance: 0.2
  # How far each shipped model moves to its weights after learning the pairs in written/.
  base_share: 0.33
  fast_share: 1
  large_share: 0.5
  # The adapters' ranks as shipped. Their exact average would be two or more times as large.
  shipped_rank: 16
  fast_rank: 64
  # What sets en_fast and en_large apart from the configs.
  fast: >-
    --vars.encoder sentence-transformers/all-MiniLM-L6-v2 --vars.batch_size 32
    --components.golf_discourse.model.lora_rank 64
  large: "--vars.encoder FacebookAI/roberta-large"
  # Raw English text. Its subfolders or JSONL files are its genres.
  text: "assets/text"
  # How many files of each genre's excerpts the teacher parses. 0 is all.
  taught_files: 1
  # Processes that prepare batches or teach, to keep a GPU busy.
  workers: 0
  # Copies of github.com/disrpt/sharedtask2023 and sharedtask2025, and the corpora for xx_base.
  disrpt: "assets/disrpt"
  other_corpora: "eus.rst.ert ita.pdtb.luna nld.rst.nldt spa.rst.rststb zho.dep.scidtb"
  # For the scores by language on its card: " --ted-mdb FOLDER".
  card: ""
  # What a parser that learns from raw text trains on, and what sets the two apart from that config.
  mixture: >-
    ../configs/mixture.cfg --paths.hierarchy senses.yaml --paths.composed corpus/composed.spacy
    --paths.hidden corpus/hidden --paths.labelled corpus/labelled --paths.taught corpus/taught
  adapted: "--paths.start_from en_base --vars.steps 500"
  xx: >-
    --vars.encoder FacebookAI/xlm-roberta-base --nlp.lang xx --paths.other corpus/other-xx
  name: "golf_gdtb"
  version: "0.1.0"
  # Your copies of LDC's releases.
  pdtb2: "assets/pdtb2"
  pdtb3: "assets/pdtb3"
  # For experiments: the config, and the runs per variant.
  paper: "paper-base"
  seeds: 3
  # For experiments and the parser: the folder under corpus/.
  corpus: "gdtb"

directories: ["assets", "corpus", "training", "metrics", "packages"]

assets:
  - dest: "assets/gum"
    description: "GUM, with GDTB. Its LICENSE.txt has the credits and each genre's terms."
    git:
      repo: "https://github.com/amir-zeldes/gum"
      branch: "V11.1.0"
      path: ""

workflows:
  all: [convert, train, evaluate, package]
  one-pass: [train-one-pass, evaluate-one-pass]
  parser: [train-finder, align, train-parser, evaluate-parser]
  en_base: [convert, train, train-finder, align, train-parser, broaden, train-base, ship]
  en_fast: [convert, distil, train-fast-finder, train-fast, ship-fast]
  en_large: [convert, train-finder, align, train-large, ship-large]
  xx_base: [convert, excerpts, prepare, teach, map-senses, train-xx, ship-xx]
  adapt: [convert, excerpts, prepare, teach, train-adapted]
  pdtb2: [convert-pdtb2, experiment-pdtb2]
  pdtb3: [convert-pdtb3, experiment-pdtb3]

commands:
  - name: convert
    help: "Convert GDTB to .spacy files"
    script:
      - 'python -m spacy_golf convert "${vars.gum}" corpus/gdtb --format gdtb --genres ${vars.genres}'
    deps: ["${vars.gum}"]
    outputs: ["corpus/gdtb"]

  - name: train
    help: "Train the chosen config"
    script:
      - >-
        python -m spacy train ../configs/${vars.config}.cfg --output training/${vars.config}
        --paths.train corpus/gdtb/train.spacy --paths.dev corpus/gdtb/dev.spacy
        --gpu-id ${vars.gpu} ${vars.overrides}
    deps: ["../configs/${vars.config}.cfg", "corpus/gdtb/train.spacy", "corpus/gdtb/dev.spacy"]
    outputs: ["training/${vars.config}/model-best"]

  - name: evaluate
    help: "Score the best model on GDTB's test set and on GENTLE"
    script:
      - >-
        python -m spacy_golf evaluate corpus/gdtb/test.spacy --gpu-id ${vars.gpu}
        --model training/${vars.config}/model-best --output metrics/${vars.config}-test.json
      - >-
        python -m spacy_golf evaluate corpus/gdtb/test2.spacy --gpu-id ${vars.gpu}
        --model training/${vars.config}/model-best --output metrics/${vars.config}-gentle.json
    deps: ["training/${vars.config}/model-best", "corpus/gdtb"]
    outputs: ["metrics/${vars.config}-test.json", "metrics/${vars.config}-gentle.json"]

  - name: package
    help: "Build the best model into a wheel"
    script:
      - >-
        python -m spacy package training/${vars.config}/model-best packages
        --name ${vars.name} --version ${vars.version} --build wheel --force
    deps: ["training/${vars.config}/model-best"]

  - name: train-one-pass
    help: "Train a parser that reads each text once, from the encoder, and calibrate it"
    script:
      - >-
        python -m spacy train ../configs/one-pass.cfg --output training/one-pass
        --paths.train corpus/${vars.corpus}/train.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/one-pass/model-best --min-probability ${vars.min_probability}
        --balance ${vars.balance} --gpu-id ${vars.gpu}
    deps: ["../configs/one-pass.cfg", "corpus/${vars.corpus}"]
    outputs: ["training/one-pass/model-best"]

  - name: evaluate-one-pass
    help: "Score it on test, from raw text"
    script:
      - >-
        python -m spacy_golf evaluate corpus/${vars.corpus}/test.spacy --gpu-id ${vars.gpu}
        --model training/one-pass/model-best --raw-text --output metrics/one-pass-raw-text.json
    deps: ["training/one-pass/model-best", "corpus/${vars.corpus}"]
    outputs: ["metrics/one-pass-raw-text.json"]

  - name: train-finder
    help: "Train a two-pass parser's finder of connectives and arguments"
    script:
      - >-
        python -m spacy train ../configs/finder.cfg --output training/finder
        --paths.train corpus/${vars.corpus}/train.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        --gpu-id ${vars.gpu} ${vars.finder_overrides}
    deps: ["../configs/finder.cfg", "corpus/${vars.corpus}"]
    outputs: ["training/finder/model-best"]

  - name: align
    help: "Put the gold labels on the pairs that the finder produces"
    script:
      - >-
        python -m spacy_golf align corpus/${vars.corpus}/train.spacy
        --finder training/finder/model-best --output corpus/aligned/${vars.corpus}.spacy
        --unrelated 400 --gpu-id ${vars.gpu}
    deps: ["training/finder/model-best", "corpus/${vars.corpus}"]
    outputs: ["corpus/aligned/${vars.corpus}.spacy"]

  - name: train-parser
    help: "Teach the model of senses types and explicit relations twice, average, and calibrate"
    script:
      - >-
        python -m spacy_golf train ../configs/parser.cfg --output training/parser-0
        --paths.train corpus/aligned/${vars.corpus}.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        --paths.start_from ${vars.senses} --paths.finder training/finder/model-best
        --system.seed 0 --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python -m spacy_golf train ../configs/parser.cfg --output training/parser-1
        --paths.train corpus/aligned/${vars.corpus}.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        --paths.start_from ${vars.senses} --paths.finder training/finder/model-best
        --system.seed 1 --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python scripts/average.py training/parser-0/model-best training/parser-1/model-best
        training/parser/model-best --finder-threshold ${vars.finder_threshold}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/parser/model-best --balance ${vars.balance} --gpu-id ${vars.gpu}
    deps: ["../configs/parser.cfg", "corpus/aligned/${vars.corpus}.spacy"]
    outputs: ["training/parser/model-best"]

  - name: evaluate-parser
    help: "Score the parser on test, from raw text and on gold arguments"
    script:
      - >-
        python -m spacy_golf evaluate corpus/${vars.corpus}/test.spacy --gpu-id ${vars.gpu}
        --model training/parser/model-best --raw-text --output metrics/parser-raw-text.json
      - >-
        python -m spacy_golf evaluate corpus/${vars.corpus}/test.spacy --gpu-id ${vars.gpu}
        --model training/parser/model-best --types Implicit --output metrics/parser-implicit.json
    deps: ["training/parser/model-best", "corpus/${vars.corpus}"]
    outputs: ["metrics/parser-raw-text.json", "metrics/parser-implicit.json"]

  - name: broaden
    help: "Broaden the two-pass parser with the written pairs"
    script:
      - >-
        python scripts/broaden.py training/parser/model-best corpus/aligned/${vars.corpus}.spacy
        training/base-broadened --paths.dev corpus/${vars.corpus}/dev.spacy
        --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python scripts/average.py training/parser/model-best training/base-broadened/model-last
        training/broadened --last-share ${vars.base_share} --rank ${vars.shipped_rank}
    deps: ["training/parser/model-best", "written"]
    outputs: ["training/broadened"]

  - name: train-base
    help: "Make a one-pass parser of it, on the corpus and on composed documents"
    script:
      - python scripts/compose.py corpus/mixed/${vars.corpus}/composed.spacy
      - python scripts/copy_to.py corpus/${vars.corpus}/train.spacy corpus/mixed/${vars.corpus}
      - >-
        python -m spacy_golf train ../configs/one-pass.cfg --output training/base
        --paths.train corpus/mixed/${vars.corpus} --paths.dev corpus/${vars.corpus}/dev.spacy
        --paths.start_from training/broadened --paths.hierarchy senses.yaml
        --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/base/model-best --min-probability ${vars.min_probability}
        --balance ${vars.balance} --gpu-id ${vars.gpu}
    deps: ["../configs/one-pass.cfg", "training/broadened", "senses.yaml", "wordings.yml", "events.tsv"]
    outputs: ["training/base/model-best"]

  - name: ship
    help: "Store it as en_base, with its card"
    script:
      - python scripts/ship.py training/base/model-best en_base --two-pass-finder-in en_large
      - python scripts/card.py en_base corpus/${vars.corpus} --gpu-id ${vars.gpu}
    deps: ["training/base/model-best"]

  - name: distil
    help: "Have the teacher label more pairs of the training documents"
    script:
      - >-
        python -m spacy_golf distil corpus/${vars.corpus}/train.spacy --teacher ${vars.teacher}
        --output corpus/lessons/${vars.corpus}/taught.spacy --gpu-id ${vars.gpu}
      - python scripts/copy_to.py corpus/${vars.corpus}/train.spacy corpus/lessons/${vars.corpus}/
    deps: ["corpus/${vars.corpus}"]
    outputs: ["corpus/lessons/${vars.corpus}"]

  - name: train-fast-finder
    help: "Train en_fast's finder, and put the gold labels on its pairs"
    script:
      - >-
        python -m spacy train ../configs/finder.cfg --output training/fast-finder
        --paths.train corpus/${vars.corpus}/train.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        --vars.encoder sentence-transformers/all-MiniLM-L6-v2 --training.eval_frequency 800
        --components.golf_finder.model.layers 4 --components.golf_finder.model.width 192
        --components.golf_finder.model.lora_rank 16 --gpu-id ${vars.gpu} ${vars.finder_overrides}
      - >-
        python -m spacy_golf align corpus/${vars.corpus}/train.spacy
        --finder training/fast-finder/model-best --output corpus/fast-aligned/${vars.corpus}/train.spacy
        --unrelated 400 --gpu-id ${vars.gpu}
    deps: ["../configs/finder.cfg", "corpus/${vars.corpus}"]
    outputs: ["training/fast-finder/model-best", "corpus/fast-aligned/${vars.corpus}/train.spacy"]

  - name: train-fast
    help: "Train en_fast on the teacher's labels, then as a parser on those and the gold ones"
    script:
      - >-
        python -m spacy_golf train ../configs/default.cfg --output training/fast-senses
        --paths.train corpus/lessons/${vars.corpus} --paths.dev corpus/${vars.corpus}/dev.spacy
        ${vars.fast} --training.optimizer.learn_rate 0.001 --training.eval_frequency 200
        --components.golf_discourse.loss.soft_labels true --gpu-id ${vars.gpu} ${vars.overrides}
      - python scripts/copy_to.py corpus/lessons/${vars.corpus}/taught.spacy corpus/fast-aligned/${vars.corpus}/
      - >-
        python -m spacy_golf train ../configs/parser.cfg --output training/fast-parser
        --paths.train corpus/fast-aligned/${vars.corpus} --paths.dev corpus/${vars.corpus}/dev.spacy
        --paths.start_from training/fast-senses/model-best --paths.finder training/fast-finder/model-best
        ${vars.fast} --training.optimizer.learn_rate 0.0005 --training.eval_frequency 10000
        --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python scripts/average.py training/fast-parser/model-best training/fast/model-best
        --finder-threshold ${vars.finder_threshold}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/fast/model-best --balance ${vars.fast_balance} --gpu-id ${vars.gpu}
    deps: ["corpus/lessons/${vars.corpus}", "corpus/fast-aligned/${vars.corpus}/train.spacy"]
    outputs: ["training/fast/model-best"]

  - name: ship-fast
    help: "Broaden it with the written pairs, and store it as en_fast, with its card"
    script:
      - >-
        python scripts/broaden.py training/fast/model-best corpus/fast-aligned/${vars.corpus}
        training/fast-broadened --paths.dev corpus/${vars.corpus}/dev.spacy
        --implicit 9000 --other 3000 --no-restore-odds ${vars.fast}
        --training.optimizer.learn_rate 0.0005 --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python scripts/average.py training/fast/model-best training/fast-broadened/model-last
        training/en_fast --last-share ${vars.fast_share} --rank ${vars.fast_rank}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/en_fast --balance ${vars.fast_balance} --gpu-id ${vars.gpu}
      - python scripts/ship.py training/en_fast en_fast
      - python scripts/card.py en_fast corpus/${vars.corpus} --gpu-id ${vars.gpu}
    deps: ["training/fast/model-best", "written"]

  - name: train-large
    help: "Train en_large as a parser, straight from its encoder"
    script:
      - >-
        python -m spacy_golf train ../configs/parser.cfg --output training/large-parser
        --paths.train corpus/aligned/${vars.corpus}.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        --paths.finder training/finder/model-best --corpora.train.hide_connectives '["Comparison"]'
        ${vars.large} --training.eval_frequency 10000 --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python scripts/average.py training/large-parser/model-best training/large/model-best
        --finder-threshold ${vars.finder_threshold}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/large/model-best --balance ${vars.balance} --gpu-id ${vars.gpu}
    deps: ["../configs/parser.cfg", "corpus/aligned/${vars.corpus}.spacy"]
    outputs: ["training/large/model-best"]

  - name: ship-large
    help: "Broaden it with the written pairs, and store it as en_large, with its card"
    script:
      - >-
        python scripts/broaden.py training/large/model-best corpus/aligned/${vars.corpus}.spacy
        training/large-broadened --paths.dev corpus/${vars.corpus}/dev.spacy
        ${vars.large} --corpora.train.limit 4500 --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python scripts/average.py training/large/model-best training/large-broadened/model-last
        training/en_large --last-share ${vars.large_share} --rank ${vars.shipped_rank}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/en_large --balance ${vars.balance} --gpu-id ${vars.gpu}
      - python scripts/ship.py training/en_large en_large
      - python scripts/card.py en_large corpus/${vars.corpus} --gpu-id ${vars.gpu}
    deps: ["training/large/model-best", "written"]

  - name: excerpts
    help: "Cut the raw text into excerpts"
    script:
      - 'python -m spacy_golf excerpts "${vars.text}" --output corpus/text'
    deps: ["${vars.text}"]
    outputs: ["corpus/text"]

  - name: prepare
    help: "Hide connectives in the excerpts, place the model-made labels, and compose documents"
    script:
      - python scripts/hide.py corpus/text corpus/hidden
      - python scripts/place_labels.py corpus/text corpus/labelled
      - python scripts/compose.py corpus/composed.spacy
    deps: ["corpus/text", "connectives.yml", "labelled", "written", "wordings.yml", "events.tsv"]
    outputs: ["corpus/hidden", "corpus/labelled", "corpus/composed.spacy"]

  - name: teach
    help: "Have the teacher parse the excerpts"
    script:
      - >-
        python -m spacy_golf teach corpus/text --output corpus/taught --teacher ${vars.teacher}
        --files-per-genre ${vars.taught_files} --workers ${vars.workers} --gpu-id ${vars.gpu}
    deps: ["corpus/text"]
    outputs: ["corpus/taught"]

  - name: train-adapted
    help: "Fine-tune en_base, also on the teacher's answers"
    script:
      - >-
        python -m spacy_golf train ${vars.mixture} --output training/adapted
        --paths.train corpus/${vars.corpus}/train.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        ${vars.adapted}
        --workers ${vars.workers} --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/adapted/model-best --min-probability ${vars.min_probability}
        --balance ${vars.balance} --gpu-id ${vars.gpu}
    deps: ["../configs/mixture.cfg", "corpus/hidden", "corpus/labelled", "corpus/taught"]
    outputs: ["training/adapted/model-best"]

  - name: map-senses
    help: "Give the corpora of other languages PDTB senses"
    script:
      - 'python scripts/map_senses.py "${vars.disrpt}" corpus/other-xx ${vars.other_corpora}'
    deps: ["${vars.disrpt}", "other_corpora.yml"]
    outputs: ["corpus/other-xx"]

  - name: train-xx
    help: "Train a parser over xlm-roberta-base, also on other languages"
    script:
      - >-
        python -m spacy_golf train ${vars.mixture} --output training/xx
        --paths.train corpus/${vars.corpus}/train.spacy --paths.dev corpus/${vars.corpus}/dev.spacy
        ${vars.xx}
        --workers ${vars.workers} --gpu-id ${vars.gpu} ${vars.overrides}
      - >-
        python -m spacy_golf calibrate corpus/${vars.corpus}/dev.spacy
        --model training/xx/model-best --min-probability ${vars.min_probability}
        --balance ${vars.balance} --gpu-id ${vars.gpu}
    deps: ["../configs/mixture.cfg", "corpus/hidden", "corpus/labelled", "corpus/taught", "corpus/other-xx"]
    outputs: ["training/xx/model-best"]

  - name: ship-xx
    help: "Store it as xx_base, with its card"
    script:
      - python scripts/ship.py training/xx/model-best xx_base
      - python scripts/card.py xx_base corpus/${vars.corpus} ${vars.card} --gpu-id ${vars.gpu}
    deps: ["training/xx/model-best"]

  - name: convert-pdtb2
    help: "Convert PDTB 2.0 by the paper's protocol"
    script:
      - 'python -m spacy_golf convert "${vars.pdtb2}" corpus/pdtb2 --format pdtb2 --paper'
    deps: ["${vars.pdtb2}"]
    outputs: ["corpus/pdtb2"]

  - name: experiment-pdtb2
    help: "The paper's PDTB 2.0 tables"
    script:
      - >-
        python -m spacy_golf experiment plans/pdtb2.yml --config ../configs/${vars.paper}.cfg
        --corpus corpus/pdtb2 --output experiments/pdtb2
        --seeds ${vars.seeds} --gpu-id ${vars.gpu} ${vars.overrides}

  - name: convert-pdtb3
    help: "Convert PDTB 3.0 by the paper's protocol"
    script:
      - 'python -m spacy_golf convert "${vars.pdtb3}" corpus/pdtb3 --format pdtb3 --paper'
    deps: ["${vars.pdtb3}"]
    outputs: ["corpus/pdtb3"]

  - name: experiment-pdtb3
    help: "The paper's PDTB 3.0 tables"
    script:
      - >-
        python -m spacy_golf experiment plans/pdtb3.yml --config ../configs/${vars.paper}.cfg
        --corpus corpus/pdtb3 --output experiments/pdtb3
        --seeds ${vars.seeds} --gpu-id ${vars.gpu} ${vars.overrides}

  - name: baseline
    help: "GOLF against plain fine-tuning"
    script:
      - >-
        python -m spacy_golf experiment plans/baseline.yml --config ../configs/${vars.paper}.cfg
        --corpus corpus/${vars.corpus} --output experiments/${vars.corpus}
        --seeds ${vars.seeds} --gpu-id ${vars.gpu} ${vars.overrides}

  - name: ablation
    help: "The paper's Table 4"
    script:
      - >-
        python -m spacy_golf experiment plans/ablation.yml --config ../configs/${vars.paper}.cfg
        --corpus corpus/${vars.corpus} --output experiments/${vars.corpus}
        --seeds ${vars.seeds} --gpu-id ${vars.gpu} ${vars.overrides}

  - name: sweeps
    help: "The paper's Figures 5 to 9"
    script:
      - >-
        python -m spacy_golf experiment plans/sweeps.yml --config ../configs/${vars.paper}.cfg
        --corpus corpus/${vars.corpus} --output experiments/${vars.corpus}
        --seeds ${vars.seeds} --gpu-id ${vars.gpu} ${vars.overrides}
