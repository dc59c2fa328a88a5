"""Requests that a table nearly serves, through the real network. The bot must not answer the nearer one."""

import pytest

TABLES = {
    "goods.csv": """Product,Type,Tags,Price,Stock,Description
Wren Kayak,Kayaks,touring,£400,2,Steady on lakes.
Tern Kayak,Kayaks,racing,£900,1,Fast and tippy.
Ash Paddle,Paddles,touring,£60,9,Carved from one plank.
Eider Jacket,Jackets,winter,£120,4,Warm down to five degrees.
Petrel Jacket,Jackets,winter,£180,3,Good down to minus twenty.
""",
    "range.csv": """Product,Kind,Pack,Price,Stock,Organic
Ridge,Black tea,250 g,£5,3,yes
Ridge,Black tea,1 kg,£18,2,yes
Vale,Green tea,250 g,£7,4,no
Vale,Green tea,1 kg,£16,1,no
Crema,Coffee,250 g,£4,6,yes
""",
    "films.csv": """Film,Date,Start,Venue,Director,Tickets left
Low Tide,2031-03-01,11:00,Corn Hall,Ada Venn,4
Salt Road,2031-03-01,15:00,Corn Hall,Ada Venn,9
Night Owl,2031-03-01,20:00,Old Mill,Ivo Prest,2
High Noon Tea,2031-03-02,16:00,Old Mill,Ivo Prest,7
""",
    "cabins.csv": """Cabin,Area,Price,Sauna,Fireplace,Hours
Alder,North,£50,yes,no,Mon-Sat 9-17
Birch,South,£90,no,no,Mon-Sun 9-17
Cedar,East,£70,no,yes,Mon-Sat 9-17
Elm,East,£120,yes,yes,Mon-Sat 9-17
""",
    "boats.csv": """Boat,Operator,Destination,Check-in point,Facilities
Petrel,Blue Line,Skerry,North Steps,"cafe, wifi"
Fulmar,Red Line,Holm,South Steps,"bar, ethernet"
""",
    "camps.csv": "Site,Fee,Miles to beach\nGull Field,£22,0.5\nWindy Top,£12,3\nOak Hollow,£16,9\n",
    "tutors.csv": "Name,Subject,Teaching since\nAda Venn,Art,1998\nIvo Prest,Maths,2021\nUna Roe,Art,2010\n",
}


@pytest.fixture
def ask(chat_with, tmp_path):
    def last_reply(table, *messages):
        (tmp_path / table).write_text(TABLES[table], encoding="utf-8")
        say = chat_with(tmp_path / table)
        return [say(message) for message in messages][-1]

    return last_reply


@pytest.mark.parametrize(
    ("table", "messages", "unmet"),
    [
        ("goods.csv", ["do you sell touring maps"], "maps"),
        ("goods.csv", ["how much are kayak trolleys"], "trolleys"),
        ("goods.csv", ["do you rent kayaks"], "rent"),
        ("goods.csv", ["warmest jacket"], "warmest"),
        ("goods.csv", ["tell me about Wren Kayak", "how many have you sold"], "sold"),
        ("goods.csv", ["tell me about Wren Kayak", "how many gears"], "gears"),
        ("films.csv", ["tell me about Low Tide", "who composed it"], "composed"),
        ("films.csv", ["tell me about Low Tide", "where was it shot"], "shot"),
        ("goods.csv", ["tell me about Wren Kayak", "how much is the insurance"], "insurance"),
        ("goods.csv", ["tell me about Wren Kayak", "how many hatches"], "hatches"),
        ("range.csv", ["tell me about Ridge", "is the wrapper organic"], "wrapper"),
        ("films.csv", ["tell me about Low Tide", "who is the villain"], "villain"),
        ("cabins.csv", ["in the north or under 80"], "north or under 80"),
        ("cabins.csv", ["not the cheapest"], "not the cheapest"),
        ("cabins.csv", ["which area has the most cabins"], "most cabins"),
        ("cabins.csv", ["something like Alder"], "like Alder"),
        ("cabins.csv", ["a cabin that is open every day"], "open every day"),
        ("goods.csv", ["anything half price"], "half price"),
        ("films.csv", ["which day has the most films"], "most films"),
        ("cabins.csv", ["is Alder open later than Birch"], "later than"),
        ("cabins.csv", ["the cheapest in each area"], "each area"),
        ("cabins.csv", ["is Alder the only north cabin"], "the only"),
        ("cabins.csv", ["will Alder be busy on monday"], "busy"),
        ("goods.csv", ["my Petrel Jacket arrived torn"], "arrived torn"),
        ("range.csv", ["how much is Ridge per gram"], "per gram"),
        ("goods.csv", ["kayaks under 500 or over 800"], "under 500 or over 800"),
        (
            "cabins.csv",
            ["a sauna in the north or a fireplace in the east"],
            "north or a fireplace in the east",
        ),
        ("camps.csv", ["how far is Windy Top from the pub"], "pub"),
        ("camps.csv", ["how much for 3 nights at Gull Field"], "nights"),
        ("tutors.csv", ["how old is Ada Venn"], "old"),
    ],
)
def test_the_word_that_was_not_checked_is_named(ask, table, messages, unmet):
    assert unmet in " ".join(ask(table, *messages).unmet)


@pytest.mark.parametrize(
    ("table", "messages", "names"),
    [
        ("goods.csv", ["do you sell kayak paddles"], {"Ash Paddle"}),
        ("goods.csv", ["tell me about Tern Kayak", "anything cheaper?"], {"Wren Kayak"}),
        ("goods.csv", ["something around £130"], {"Eider Jacket"}),
        ("goods.csv", ["anything but kayaks or jackets"], {"Ash Paddle"}),
        ("range.csv", ["i had black tea yesterday, now green tea"], {"Vale"}),
        ("films.csv", ["i work saturdays, what's on?"], {"High Noon Tea"}),
        ("cabins.csv", ["no north or east"], {"Birch"}),
        ("cabins.csv", ["without sauna or fireplace"], {"Birch"}),
        ("cabins.csv", ["north, sorry, i meant south"], {"Birch"}),
        ("cabins.csv", ["instead of the north try the south"], {"Birch"}),
        ("cabins.csv", ["the same area as Cedar"], {"Elm"}),
        ("boats.csv", ["I need an ethernet socket"], {"Fulmar"}),
        ("camps.csv", ["how far is Windy Top from the beach"], {"Windy Top"}),
        ("range.csv", ["cheapest tea"], {"Ridge"}),
        ("range.csv", ["show me the tea", "organic only"], {"Ridge"}),
        ("films.csv", ["what else did Ada Venn direct besides Low Tide"], {"Salt Road"}),
        ("films.csv", ["tell me about Salt Road", "what's on later that day"], {"Night Owl"}),
        ("tutors.csv", ["who is the most experienced"], {"Ada Venn"}),
        ("tutors.csv", ["who is the least experienced"], {"Ivo Prest"}),
    ],
)
def test_only_the_rows_that_were_meant_are_named(ask, table, messages, names):
    reply, column = ask(table, *messages), TABLES[table].partition(",")[0]
    assert ({source.value for source in reply.sources if source.column == column}, reply.unmet) == (names, ())


def test_a_comparison_is_of_the_variant_that_it_names(ask):
    assert ask("range.csv", "is Vale dearer than Ridge for 250 g").text.startswith("Yes.")


def test_a_bare_unit_is_one_of_it(ask):
    assert ask("range.csv", "tell me about Ridge", "how much for the kilo").text == "Ridge (1 kg) costs £18."


@pytest.mark.parametrize("said", ["is Alder open every day", "is Alder not in the south"])
def test_a_yes_or_a_no_that_would_mislead_is_left_out(ask, said):
    assert ask("cabins.csv", said).text.startswith("Alder is ")


def test_how_many_of_a_column_gives_its_values(ask):
    assert all(area in ask("cabins.csv", "how many areas").text for area in ("North", "South", "East"))


def test_who_wants_several_is_told_how_many_there_are(ask):
    assert ask("goods.csv", "do you have 6 of the Wren Kayak").text == "Wren Kayak has 2 in stock."


@pytest.mark.parametrize(
    ("said", "cell"), [("where does it go", "Skerry"), ("is there a cafe on board", "cafe")]
)
def test_the_cell_that_bears_on_the_question_is_told(ask, said, cell):
    sources = ask("boats.csv", "tell me about Petrel", said).sources
    assert any(cell in source.value for source in sources)
