# Where each corpus folder is published, pinned to a commit. A file without a checksum is one
# whose published form we have not seen: our results use a rebuilt copy (docs/results.md).
babi:
  path: HLTCHKUST/Mem2Seq/4224ccf9e14956115cfdc98814d340d9bd7b953e/data/dialog-bAbI-tasks
  sha256:
    dialog-babi-kb-all.txt: 26eac3e259b4c84e8babaed71deefc960637989963d789feafeb30112f5f53b2
    dialog-babi-task1dev.txt: ab73b5f54248dfc8aa6fdee8cc3909e09afab9591686f7a6e306d274c6bbf10a
    dialog-babi-task1trn.txt: 8eef6011ab86e886eb218e5859ee1015fdcdd8088aba53bd83b2c055671b9575
    dialog-babi-task1tst-OOV.txt: 71a294d91bef207b26f9c29981a501d20b4392262f6873bb4f9c18ffee522c60
    dialog-babi-task1tst.txt: 21a3ed26c483ec205d268fa3919f9c48cde48c34e26f79b2f96bd6f4edb60583
    dialog-babi-task2dev.txt: 7825f7c3f48bab3f48f398ef0e40a9689fa40c3979a199df615bc7aad5db11c4
    dialog-babi-task2trn.txt: 2bd2d0ee376077878754ad4bf0892ca192658f4f0359ef92b18163ba20eeb568
    dialog-babi-task2tst-OOV.txt: 9fd9ab3b3522ebba0ce0e76416ba9ba57634edd67f88005af8198063c854fc15
    dialog-babi-task2tst.txt: 2d79edb4bcfa120e9e293ddba52b790f109c1648be8c491442a26e6a9a286b40
    dialog-babi-task3dev.txt: f2b28ff18f3aa0664924862d185bee0ba29b76981f1cc36c5fb80598cc642985
    dialog-babi-task3trn.txt: 3e53cf51a2346b7090f9cd5c3a83397b4b63d0c9e1780a6789b6a24781abdead
    dialog-babi-task3tst-OOV.txt: 8b9c68288f4240874e63da8720b136fee2a7e2dc4d38c97174acecfdb36e0adb
    dialog-babi-task3tst.txt: bf3cf65eb059a422fd3839fe2706f62171a0b196ed5216d555843ed0c78a2c40
    dialog-babi-task4dev.txt: 956969c043b7476944f5dee93e4fb0f6899917c62522bc336948a3d40ad127e4
    dialog-babi-task4trn.txt: 5c9471e4e0992412de71e2427d03152f1198238ada99d1a463550486bd14f551
    dialog-babi-task4tst-OOV.txt: 504db67af3dad160b9c4af3d8c4e25ac8136408a161a0f4005f648402d194e59
    dialog-babi-task4tst.txt: 19fa3c011d4bc90e6e6d299644f7203a5a613f448a7d127eb866fe58512adbb3
    dialog-babi-task5dev.txt: 1b5c95aee4b3120872af02840537508f9c585daea95e893c1ee7bc85c320d0e3
    dialog-babi-task5trn.txt: 4200d60e301a94ba5a3f0675179d0f5f51ea1ac52d8cc855cd62a2e7e2a6b2d9
    dialog-babi-task5tst-OOV.txt: e009111ff20308c0abdb3356d2449f140939ded022623578b2e1e4263b1a8350
    dialog-babi-task5tst.txt: 584d16f1931de4793a983fbf0bfbfc3adb5f2feff974005eaddf7459debce8af
dstc2:
  path: HLTCHKUST/Mem2Seq/4224ccf9e14956115cfdc98814d340d9bd7b953e/data/dialog-bAbI-tasks
  sha256:
    dialog-babi-task6-dstc2-kb.txt: cae1e86f50c4bc40d0cc1b5429ea0fa6245a83d99ce6a68b120634b373328552
    dialog-babi-task6dev.txt: 24e8827b8889ef9bc9f1a0c625cef2ca6e3b7097f765ce71d186e2bdef27074b
    dialog-babi-task6trn.txt: bd7c5728825edba23e308cba5b9b24412ea363cd54c3d2fd6a99854447585852
    dialog-babi-task6tst.txt: 794890f7190c77af0ed0d5855f6c9ed015671a9790ec44ec3f29ff5455da24ff
camrest:
  path: siat-nlp/DDMN/fa1263e5939969e9e5d3bd41bdc9d67b964e3d9f/data/CamRest
  sha256:
    camrest676-entities.json: 77b79f99ceebbbdc09a2823fc81c74ea8919aec750c474580c31a392898f92b1
    dev.txt: a7abaa59f3e1f8641e44f99a5c10bb7f0cabadce7ce230f79eb07c576d96a52b
    test.txt: 849c6bc069e1a905c5100839d68aa26ea00c70bb46f354f29f422336ae81026f
    train.txt: 5d7ea9321a561b8e20b0ac2590b9e29340f1107b056fa805043febc2cb1c6f88
smd:
  path: jasonwu0731/GLMP/8758ef689aefb8841baf07cb5a70acf7e4b2decd/data/KVR
  sha256:
    dev.txt: 56a8c7038256310c654104cab685dd95a120f14bf86d51c49b2ff4703ea16015
    kvret_entities.json: 6eb41b6caacd31969e39e618498fb8f457cfc097aba743affd587a1660362650
    test.txt: c055478607da0f4ab3bae7d9152aecc458997ea26fc1c4d139e63370647a463b
multiwoz:
  path: LooperXX/DF-Net/20e51a676f88fd885ac367ec646e4b74d92ff8bd/data/MULTIWOZ2.1
  sha256:
    global_entities.json: 8826256d02a920b2f470c026d06c4fc4dd5ecab708fc3f3067e7f3d3e7b68120
variation:
  path: IBM/naturalistic-variation-goal-oriented-dialog-datasets/d49b53caee18e80354e0054f863c01ff49d89a56
  folders:
    dialog-babi-task5-full-dialogs-tst-OOV_updated.txt: babi-dialog-task-5-updated-test-sets/
    dialog-babi-task5-full-dialogs-tst_updated.txt: babi-dialog-task-5-updated-test-sets/
    kvret_test_public_updated.json: kvret_dataset_public_updated/
  sha256:
    dialog-babi-task5-full-dialogs-tst-OOV_updated.txt: 4cd81da205d4a912db4c03e05ac2d1b918b71d95c0339b230c9f57f73409362d
    dialog-babi-task5-full-dialogs-tst_updated.txt: 23e64ee9ab8a87bb2a7238db1373e0751ed0c07b277cb482b859c774e63f92b7
    kvret_test_public_updated.json: ffad905d7e20308dc58c9c8dfb7b083d50710dd061901725db48ac9218d38c7d
duconv:
  instead: Get its train.txt, dev.txt and test.txt, as JSON Lines, from Baidu (Wu et al. 2019).
camrest/raw:
  path: ConvLab/ConvLab-3/2a168fc984/data/unified_datasets/camrest
  archive: data.zip  # which holds the files in a folder named data
  sha256:
    CamRestDB.json: bdcc3c4c15e3decef6cb06c294c75b0a53832aba7162a1a3abca1ca1793c917f
    dialogues.json: 9191e4d089501026da1401a058ad38da2d1a3c80dd5ce5711123a4afe358b32e
