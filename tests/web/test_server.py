import pytest

HELLO = {"said": "hello"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": None},
        {"Host": "other.invalid", "Origin": "http://other.invalid"},
        {"Host": "localhost.other.invalid", "Origin": "http://localhost.other.invalid"},
    ],
)
def test_only_the_page_itself_can_post(post, headers):
    assert post("say", HELLO).status_code == 200
    assert post("say", HELLO, **headers).status_code == 403


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("say", {"said": 7}, "$.said"),
        ("say", {"said": "x" * 2001}, "the limit is 2,000"),
        ("rows", {"number": -1}, "$.number"),
        ("teach", {"turns": [], "at": 0, "meant": "hello"}, "no such turn"),
        ("keep", {"turns": []}, "no reply to keep"),
    ],
)
def test_bad_input_gets_its_cause(post, name, body, cause):
    response = post(name, body)
    assert (response.status_code, cause in response.json()["error"]) == (400, True)


def test_the_pages_hold_each_row_once_with_only_the_columns_of_kb_yml(post):
    last = post("rows", {"number": 2}).json()["rows"][-1]["key"]
    pages = [post("rows", {"number": number, "first": [last]}).json() for number in range(3)]
    keys = [row["key"] for page in pages for row in page["rows"]]

    assert (keys[0], len(keys), len(set(keys))) == (last, 120, 120)
    assert "Door code" not in pages[0]["columns"] and "secret" not in str(pages)
