import pytest

from hmn_policy.assistant import Chat
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import BotKind, StoredBot
from kb.config.several import infer_tables
from kb.local import LocalKB

TABLES = {
    "classes.csv": """Class,Teacher,Level,Price,Description
Wheel Throwing,Mira Holt,beginner,£40,Centre clay and pull a first bowl. Aprons are provided.
Raku Firing,Mira Holt,advanced,£65,We fire outdoors in a gas kiln. Not suitable for children.
Lino Printing,Osei Brandt,beginner,£30,Cut and ink your own block. Children are welcome with an adult.
Life Drawing,Tove Ansah,advanced,£25,Two hours of charcoal studies from a model.
""",
    "teachers.csv": """Name,Email,Phone,Hometown
Mira Holt,mira@studio.example,555 0111,Leith
Osei Brandt,osei@studio.example,555 0112,Ghent
Tove Ansah,tove@studio.example,555 0113,Bergen
""",
    "help.csv": """Question,Answer
Can I cancel a booking?,"Yes, up to 48 hours before it starts."
Where can I park my car?,There are 12 spaces behind the studio.
Which payment methods do you accept?,We take cards and cash.
What happens if I lose my locker key?,A new one costs £5.
Is the building wheelchair accessible?,A ramp and a lift reach every room.
""",
}


@pytest.fixture
def files(tmp_path):
    for name, text in TABLES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return [tmp_path / name for name in TABLES]


@pytest.fixture
def kb_yml(files, tmp_path):
    (path := tmp_path / "kb.yml").write_text(infer_tables(files).to_yaml(tmp_path), encoding="utf-8")
    return path


@pytest.fixture
def engine(parser):
    return Engine.of(StoredBot(BotKind.TABLE), parser)


@pytest.fixture
def chat_with(engine):
    return lambda *tables: Chat(engine, LocalKB(infer_tables(tables)), {}).say
