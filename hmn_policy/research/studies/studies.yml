# A column is "corpus test [path into its scores], metrics". A variant changes the preset's settings.
# Published figures are the first paper's (Zhao et al.) or the second's (Zhou et al.), column by column.
main:
  title: The first paper's Tables 3 to 6
  presets: [default, hmn-paper]
  tables:
  - caption: "Human-written corpora: BLEU / micro entity F1"
    columns:
      SMD: smd test, bleu micro_f1
      CamRest: camrest test, bleu micro_f1
      DSTC2: dstc2 test, bleu micro_f1
      MultiWOZ: multiwoz test, bleu micro_f1
    published:
      The paper: [14.9 / 62.1, 20.7 / 63.0, 61.9 / 78.2, 13.0 / 35.5]
      CDNet, from scratch: [17.8 / 62.9, 21.8 / 68.6, "", 11.9 / 38.7]
      GraphMemDialog, from scratch: [18.8 / 64.5, "", "", 14.9 / 40.2]
      DialoKG, GPT-2: [20.0 / 65.9, 23.4 / 75.6, "", 12.6 / 43.5]
      MAKER, T5-base: [24.8 / 69.8, 25.0 / 73.1, "", 17.2 / 53.7]
      MK-TOD, T5-large: [25.4 / 73.3, 26.2 / 71.7, "", 17.6 / 53.0]
  - caption: Micro entity F1 by domain, in SMD and then MultiWOZ
    columns:
      Schedule: smd test domains schedule, micro_f1
      Weather: smd test domains weather, micro_f1
      Navigation: smd test domains navigate, micro_f1
      Restaurant: multiwoz test domains restaurant, micro_f1
      Hotel: multiwoz test domains hotel, micro_f1
      Attraction: multiwoz test domains attraction, micro_f1
    published:
      The paper: [72.2, 58.6, 56.9, 39.5, 32.7, 34.8]
  - caption: "bAbI: replies right / dialogues right"
    columns:
      Task 1: babi-1 test, response_accuracy dialogue_accuracy
      Task 2: babi-2 test, response_accuracy dialogue_accuracy
      Task 3: babi-3 test, response_accuracy dialogue_accuracy
      Task 4: babi-4 test, response_accuracy dialogue_accuracy
      Task 5: babi-5 test, response_accuracy dialogue_accuracy
    published:
      The paper: [100 / 100, 100 / 100, 97.8 / 77.0, 100 / 100, 99.4 / 89.2]
  - caption: "bAbI with values that training never saw (OOV): replies right / dialogues right"
    columns:
      Task 1: babi-1 test-oov, response_accuracy dialogue_accuracy
      Task 2: babi-2 test-oov, response_accuracy dialogue_accuracy
      Task 3: babi-3 test-oov, response_accuracy dialogue_accuracy
      Task 4: babi-4 test-oov, response_accuracy dialogue_accuracy
      Task 5: babi-5 test-oov, response_accuracy dialogue_accuracy
    published:
      The paper: [100 / 100, 100 / 100, 96.2 / 68.3, 100 / 100, 92.8 / 21.4]

variation:
  title: "The first paper's Table 7: test sets with naturalistic variation"
  presets: [default, hmn-paper]
  tables:
  - caption: "bAbI task 5: replies right / dialogues right. SMD: BLEU / micro entity F1"
    columns:
      Task 5, all turns: babi-5 variation, response_accuracy dialogue_accuracy
      Task 5, original turns: babi-5 variation original, response_accuracy dialogue_accuracy
      OOV, all turns: babi-5 variation-oov, response_accuracy dialogue_accuracy
      OOV, original turns: babi-5 variation-oov original, response_accuracy dialogue_accuracy
      SMD: smd variation, bleu micro_f1
    published:
      The paper: ["", 92.6 / 42.3, "", 86.0 / 12.3, 7.7 / 32.8]
      GLMP: ["", 87.2 / 12.7, "", 84.0 / 5.9, 4.7 / 21.1]

ablation:
  title: "The first paper's Table 8: parts taken out"
  presets: [hmn-paper]
  variants:
    Whole:
    No auxiliary task: {alpha: 0}
    No utterance memory: {utterance_memory: false}
    No token memory: {token_memory: false}
  tables:
  - caption: "BLEU / micro entity F1. bAbI: replies right / dialogues right"
    columns:
      SMD: smd test, bleu micro_f1
      CamRest: camrest test, bleu micro_f1
      MultiWOZ: multiwoz test, bleu micro_f1
      Task 5: babi-5 test, response_accuracy dialogue_accuracy
      Task 5 OOV: babi-5 test-oov, response_accuracy dialogue_accuracy
    published:
      The paper, whole: [14.9 / 62.1, 20.7 / 63.0, 13.0 / 35.5, 99.4 / 89.2, 92.8 / 21.4]
      The paper, no auxiliary task: [14.2 / 55.7, 19.5 / 58.2, 12.1 / 34.2, 98.7 / 88.0, 90.6 / 18.7]
      The paper, no utterance memory: [13.9 / 54.8, 18.8 / 59.2, 12.4 / 33.6, 98.4 / 84.9, 85.2 / 15.3]
      The paper, no token memory: [12.3 / 36.9, 17.1 / 42.8, 10.5 / 22.5, 85.2 / 68.3, 79.5 / 7.8]

sketch:
  title: The first paper's network with GLMP's sketch decoder, by two scorers
  presets: [hmn-paper]
  variants:
    The paper's decoder:
    The sketch decoder: {sketch: true}
  tables:
  - caption: BLEU / micro entity F1 / the same by DDMN's scorer
    columns:
      SMD: smd test, bleu micro_f1 split_f1
      CamRest: camrest test, bleu micro_f1 split_f1
    published:
      The paper, whose scorer is unknown: [14.9 / 62.1, 20.7 / 63.0]

data-size:
  title: "The first paper's Figure 4: less training data"
  presets: [default, hmn-paper]
  axis: Training set, %
  variants:
    5: {train_share: 0.05}
    10: {train_share: 0.1}
    20: {train_share: 0.2}
    40: {train_share: 0.4}
    60: {train_share: 0.6}
    80: {train_share: 0.8}
    100:
  tables:
  - caption: "bAbI task 5: replies right / dialogues right. SMD: BLEU / micro entity F1"
    columns:
      Task 5: babi-5 test, response_accuracy dialogue_accuracy
      SMD: smd test, bleu micro_f1

turns:
  title: "The first paper's Figure 5: longer dialogues"
  presets: [default, hmn-paper]
  axis: Turn
  variants: {1: {}, 2: {}, 3: {}, 4: {}, 6: {}, 8: {}, 10: {}, 12: {}, 14: {}, 16: {}, 18: {}, 20: {}}
  tables:
  - caption: "bAbI task 5: dialogues right up to that turn. SMD: BLEU of that turn's replies"
    columns:
      Task 5: babi-5 test turns {}, dialogue_accuracy
      SMD: smd test turns {}, bleu

alpha:
  title: "The first paper's Figure 7: the weight of the auxiliary task"
  presets: [hmn-paper]
  axis: Alpha
  variants:
    0.4: {alpha: 0.4}
    0.6: {alpha: 0.6}
    0.8: {alpha: 0.8}
    1.0: {alpha: 1.0}
    1.1: {alpha: 1.1}
    1.2: {alpha: 1.2}
  tables:
  - caption: BLEU / micro entity F1
    columns:
      SMD: smd test, bleu micro_f1
      MultiWOZ: multiwoz test, bleu micro_f1

proactive:
  title: The second paper's result on DuConv
  presets: [default, pointer-paper]
  tables:
  - caption: The test set, and goal completion on the dev sessions
    columns:
      F1: duconv test, char_f1
      BLEU-1: duconv test, bleu_1
      BLEU-2: duconv test, bleu_2
      DISTINCT-1: duconv test, distinct_1
      DISTINCT-2: duconv test, distinct_2
      Goal completion: duconv dev, goal_completion
    published:
      The paper, with five times our data: ["46.40", "0.422", "0.289", "", "", ""]
      The organisers' generative baseline: ["32.65", "0.300", "0.168", "", "", ""]

proactive-ablation:
  title: "The second paper's Table 2: its parts, added one by one"
  presets: [pointer-paper]
  variants:
    Pointer network: &base
      {spoken_dates: false, shortest: 0, self_attention: false, tags: none, replace_topics: false,
       replace_entities: false, block_bigrams: false}
    + data processing: &data {<<: *base, spoken_dates: true}
    + result processing: &result {<<: *data, shortest: 8}
    + gated self-attention: &gated {<<: *result, self_attention: true}
    + context choosing: &context {<<: *gated, tags: last}
    + topic replacement: &topics {<<: *context, replace_topics: true}
    + knowledge replacement: {<<: *topics, replace_entities: true}
    + bigram blocking:
  tables:
  - caption: The test set
    columns:
      F1: duconv test, char_f1
      BLEU-1: duconv test, bleu_1
      BLEU-2: duconv test, bleu_2
    published:
      The paper, pointer network: ["38.27", "0.345", "0.205"]
      The paper, + data processing: ["39.16", "0.351", "0.219"]
      The paper, + result processing: ["41.90", "0.386", "0.247"]
      The paper, + gated self-attention: ["42.64", "0.386", "0.253"]
      The paper, + context choosing: ["43.78", "0.392", "0.256"]
      The paper, + topic replacement: ["44.29", "0.412", "0.254"]
      The paper, + knowledge replacement: ["45.07", "0.418", "0.270"]
      The paper, + bigram blocking: ["46.40", "0.422", "0.289"]
