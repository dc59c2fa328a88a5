"""Words in a message that show what the next word is."""

from kb.english.words import word_set

INDEFINITE = word_set("a an any some another no")
NAMING = word_set("about called named of at for is does")
COMPARING = word_set("under over above below than least most before after since until between from in to and")
NUMBERING = word_set("# id number no ref reference code sku item order")
