"""The names of currencies and units, and of what they measure."""

from kb.english.words import word_set

CURRENCIES = {
    "€": "eur euro euros",
    "$": "usd us$ dollar dollars buck bucks",
    "£": "gbp pound pounds quid",
    "¥": "jpy yen cny yuan",
    "₹": "inr rs rupee rupees",
    "chf": "franc francs",
    "kr": "sek nok dkk krona kronor krone kroner",
    "cad": "c$ $ dollar dollars",
    "aud": "a$ $ dollar dollars",
    "nzd": "nz$ $ dollar dollars",
    "sgd": "$ dollar dollars",
    "hkd": "$ dollar dollars",
    "zar": "rand",
    "aed": "dirham dirhams",
    "zł": "pln zloty",
}
CURRENCY_CODES = word_set("eur usd gbp chf cad aud nzd sgd hkd zar aed inr jpy cny sek nok dkk pln")
MEASURES: dict[str, dict[str, float]] = {
    "mass": {
        "mg milligram milligrams": 0.001,
        "g gr gram grams gramme grammes": 1,
        "kg kgs kilo kilos kilogram kilograms": 1000,
        "tonne tonnes": 1e6,
        "oz ounce ounces": 28.349523125,
        "lb lbs pound pounds": 453.59237,
    },
    "length": {
        "mm millimetre millimetres millimeter millimeters": 0.001,
        "cm centimetre centimetres centimeter centimeters": 0.01,
        "m metre metres meter meters": 1,
        "km kms kilometre kilometres kilometer kilometers": 1000,
        'in " inch inches': 0.0254,
        "ft foot feet": 0.3048,
        "mi mile miles": 1609.344,
    },
    "duration": {
        "s sec secs seconds": 1 / 60,
        "m min mins minute minutes": 1,
        "h hr hrs hour hours": 60,
        "day days": 1440,
        "wk wks week weeks": 10_080,
        "mo month months": 43_830,
        "yr yrs year years": 525_960,
    },
    "volume": {"ml millilitres milliliters": 1, "cl": 10, "l litre litres liter liters": 1000},
    "data": {"mb megabytes": 0.001, "gb gig gigs gigabyte gigabytes": 1, "tb terabyte terabytes": 1000},
    "area": {"m² m2 sqm": 1, "ft² sqft": 0.09290304},
    "power": {"w watt watts": 1, "kw kilowatts": 1000, "hp bhp horsepower": 745.7},
    "speed": {"km/h kmh kph": 1, "mph": 1.609344},
    "energy": {"kcal cal cals calorie calories": 1},
    "share": {"% percent pct": 1},
    "celsius": {"°c ° degrees celsius": 1},
    "fahrenheit": {"°f ° degrees fahrenheit": 1},
}
MONEY_WORDS = word_set(
    "price cost fee fare rent salary pay wage rate budget charge tuition deposit amount revenue msrp"
)
# Headers that say what is measured, though not in which unit.
MEASURE_WORDS = {
    "mass": word_set("weight mass load payload protein fat sugar"),
    "length": word_set(
        "length distance height width depth size range elevation ascent altitude screen mileage"
    ),
    "duration": word_set("duration time runtime length age battery life experience warranty prep"),
    "volume": word_set("volume capacity size"),
    "data": word_set("ram memory storage capacity data size"),
    "area": word_set("area size"),
    "power": word_set("power output"),
    "speed": word_set("speed"),
    "energy": word_set("energy calory"),
    "share": word_set("discount share rate abv alcohol score"),
    "celsius": word_set("temperature temp"),
    "fahrenheit": word_set("temperature temp"),
}
