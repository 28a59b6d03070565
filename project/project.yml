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
  name: "golf_gdtb"
  version: "0.1.0"
  # Your copies of LDC's releases.
  pdtb2: "assets/pdtb2"
  pdtb3: "assets/pdtb3"
  # For experiments: the config, the runs per variant, and the folder under corpus/.
  paper: "paper-base"
  seeds: 3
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

  - name: ship
    help: "Store the best model inside the package as en_base"
    script:
      - python scripts/ship.py training/${vars.config}/model-best en_base
    deps: ["training/${vars.config}/model-best"]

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
