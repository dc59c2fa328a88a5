"""Words that stand for numbers: numerals, months, yes and no."""

from kb.english.words import word_set

MONTHS = "january february march april may june july august september october november december"
SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen"
    "|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
LARGE = "hundred|thousand|million|billion"
MULTIPLES = {"k": 1e3, "grand": 1e3, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
MONEY_MULTIPLES = {"m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9}

YES = word_set("yes y true t 1 1.0 x ✓ ✔ ✅ ☑ available included")
NO = word_set("no n false f 0 0.0 ✗ ✘ ❌ ☐ none unavailable")
