# The default network. Each corpus's settings were chosen on its dev set.
settings:
  epochs: 12
  batch_size: 8
  optimiser: muon
  learning_rate: 0.006
  weight_decay: 0.1
  focus: 1
  metric: bleu+f1
corpora:
  babi-1: &babi
    size: 64
    code: 16
    hops: 0
    epochs: 8
    batch_size: 16
    focus: 0
    learning_rate: 0.012
    dropout: 0
    word_dropout: 0
    value_dropout: 1
    row_order: false
    metric: accuracy
    unscored_epochs: 7
  babi-2: *babi
  babi-3: *babi
  babi-4: *babi
  babi-5: *babi
  camrest:
    <<: &few-dialogues
      <<: &written {min_count: 3, dropout: 0.2, averaging: 0.99, samples: 32}
      ensemble: 3
      recall: 0.35
      value_dropout: 0.6
      unscored_epochs: 9
    samples: 16
    value_cost: 0.25
    value_weight: 4
  conversations:  # a builder's own, with a kb.yml
    <<: *few-dialogues
    copies_words: true
    samples: 8
    value_recall: 0.85
    value_weight: 2
  smd:
    <<: *written
    epochs: 14
    unscored_epochs: 12
    batch_size: 16
    weight_decay: 0.2
    shortlist: 8
    temperature: 0.85
    recall: 0.7
    value_weight: 2
  multiwoz:
    <<: *written
    epochs: 10
    unscored_epochs: 8
    batch_size: 12
    learning_rate: 0.008
    weight_decay: 0.2
    value_dropout: 0.1
    row_order: false
    recall: 0.35
    value_cost: 0.25
    value_weight: 3
  dstc2:
    ensemble: 3
    epochs: 6
    unscored_epochs: 5
    batch_size: 12
    min_count: 2
    averaging: 0.99
    row_order: false
  duconv:
    network: pointer
    grounded: true
    copies_words: true
    min_count: 5
    embedding: 128
    size: 256
    tags: all
    selective_read: true
    dropout: 0.3
    epochs: 8
    batch_size: 16
    learning_rate: 0.004
    averaging: 0.99
    metric: loss
    block_bigrams: true
    shortest: 6
    longest: 35
    # For `--set samples=64`, which is too slow to serve.
    temperature: 0.9
    recall: 0.6
    consensus: characters
    ngrams: 2
