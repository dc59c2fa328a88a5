# Section 4.2 and Table 2 of the paper. Its batches count replies and ours count whole dialogues, so
# batch_size is the number of dialogues that comes nearest to its 8 replies (16 on MultiWOZ).
# On bAbI it trains for 200 epochs, which takes hours on a CPU; `--set epochs=200 --set patience=0` does that.
settings:
  network: paper
  size: 128
  hops: 3
  dropout: 0.2
  word_dropout: 0.05
  teacher_forcing: 0.9
  alpha: 1
  auxiliary: mean
  gate: normalised
  prefers_history: true
  values_only: true
  epochs: 200
  patience: 8
  batch_size: 2
  learning_rate: 0.001
  schedule: halving
  weight_decay: 0
  clip: 10
  precision: float32
  metric: bleu
corpora:
  # For the OOV test sets, words are masked at the dropout rate and tokens have their context, as in GLMP.
  babi-1: &small-babi
    size: 64
    dropout: 0.3
    word_dropout: 0.3
    reply_dropout: 0.3
    token_context: true
    prefers_history: false
    values_only: false
    batch_size: 1
    metric: accuracy
    epochs: 45
  babi-2: *small-babi
  babi-3: *small-babi
  babi-4: {<<: *small-babi, dropout: 0.7, word_dropout: 0.7, reply_dropout: 0.7, batch_size: 2}
  babi-5: {<<: *small-babi, size: 128, dropout: 0.1, word_dropout: 0.1, reply_dropout: 0.1, epochs: 12, unscored_epochs: 6}
  # Dev BLEU is noisy. Scored from the start, it would halve the rate while replies are still short.
  smd: {batch_size: 3, unscored_epochs: 12, patience: 6}
  camrest: {batch_size: 2, unscored_epochs: 20, patience: 6}
  dstc2: {batch_size: 1}
  multiwoz: {dropout: 0.1, batch_size: 3}
