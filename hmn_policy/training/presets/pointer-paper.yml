# Section 5.1 and Table 1 of the pointer paper. Its batches of 64 replies are about 20 whole dialogues.
settings:
  network: pointer
  grounded: true
  copies_words: true
  min_count: 8
  embedding: 300
  size: 256
  layers: 2
  attended_state: true
  dropout: 0.3
  word_dropout: 0
  epochs: 20
  batch_size: 20
  optimiser: sgd
  learning_rate: 0.3
  schedule: steps
  weight_decay: 0
  clip: 5
  beam: 6
  block_bigrams: true
  shortest: 8
  longest: 35
corpora:
  # Our training set is a fifth of the paper's, so the rate halves after as many updates as it does there.
  duconv: {passes: 5}
