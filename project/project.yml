title: "Discourse relations with GOLF"
description: "Trains `golf_discourse` on GDTB and runs the paper's experiments. See docs/training.md."

vars:
  # A file in ../configs, without its extension.
  config: "default"
  # A GPU's number, or -1 for the CPU.
  gpu: -1
  # A copy of github.com/amir-zeldes/gum. `spacy project assets` fetches one to this default.
  gum: "assets/gum"
  # Config overrides for training and experiments, such as " --vars.epochs 5".
  # On the command line the leading space keeps them from being read as the project's own.
  overrides: ""
  finder_overrides: ""
  # In the finished parser. `align` keeps the finder's own, which gives more mistakes to learn from.
  finder_threshold: 0.7
  # The model of senses that the parser starts from: a folder, or a shipped model.
  senses: "training/default/model-best"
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
  parser: [train-finder, align, train-parser, evaluate-parser]
  pdtb2: [convert-pdtb2, experiment-pdtb2]
  pdtb3: [convert-pdtb3, experiment-pdtb3]

commands:
  - name: convert
    help: "Convert GDTB to .spacy files"
    script:
      - 'python -m spacy_golf convert "${vars.gum}" corpus/gdtb --format gdtb'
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

  - name: train-finder
    help: "Train the finder of connectives and arguments"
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
        --model training/parser/model-best --gpu-id ${vars.gpu}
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

  - name: ship
    help: "Store the parser inside the package as en_base"
    script:
      - python scripts/ship.py training/parser/model-best en_base
    deps: ["training/parser/model-best"]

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
