"""How a table names days, and says that a place is open or shut."""

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DAY = (
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun|mo|tu|we|th|fr|sa|su"
)
RUNS_OF_DAYS = {
    r"daily|every ?day|all week|7 days(?: a week)?": range(7),
    r"week ?days?|m-f": range(5),
    r"week-?ends?": range(5, 7),
}
THROUGH = r"\s*(?:[-\u2013\u2014]|to|until|till?|through|thru)\s*"
SHUT = r"closed|shut|off|except|not open"
ALWAYS = r"24/7|24 ?(?:hours|hrs|h)|all day|always"
NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
# Words of a schedule that change nothing. Any other word may be a proviso, so its cell is only told.
FILLER = r"open|from|on|at|and|every|only|hours|hrs|lunch|dinner|(?:bank|public) holidays?"
