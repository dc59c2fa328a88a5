"""Words about diets and allergies."""

import re

from hmn_policy.lang.en.idioms import whole
from kb.english.prose import CONTRACTED_NOT
from kb.english.words import word_set

ALLERGY = whole(r"allerg\w+|intoleran\w+|co?eliac|free|can'?t (?:eat|have)|avoid\w*")
CONTENTS = word_set("allergen allergens contains ingredients")  # of a column that lists what is in a row
SAME_ALLERGEN = {"dairy": "milk", "lactose": "milk", "milk": "dairy", "soy": "soya", "soya": "soy"}
DENIAL = whole(rf"not?|non|without|except|{CONTRACTED_NOT}")
FREE_OF = re.compile(r"(\w+)[ -]free|(?:no|without|zero) (\w+)")
DIETS = word_set("vegan vegetarian halal kosher gluten nut dairy allergy pescatarian keto")
IMPLIED_BY = {"vegetarian": "vegan"}
