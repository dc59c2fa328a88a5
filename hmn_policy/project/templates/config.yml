recipe: default.v1
language: en
assistant_id: table-bot

importers:
- name: hmn_policy.HMNImporter

# The network reads the user's own words, so it needs no intent classifier.
pipeline: []

policies:
- name: RulePolicy
- name: hmn_policy.HMNPolicy
  kb: bot/kb.yml
  dialogues: bot/dialogues
