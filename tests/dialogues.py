"""Small random restaurant dialogues, for tests of the networks and the trainer."""

import json
from random import Random

from hmn_policy.research.corpora.duconv import read_duconv
from hmn_policy.research.corpora.numbered import read_numbered

FOODS = ("thai", "greek", "cuban", "polish")


def corpus_text(count, seed=0, prefix="place"):
    """Dialogues of varied length, in the numbered-line format. The bot offers the best-rated match."""
    random = Random(seed)
    blocks = []
    for _ in range(count):
        lines = ["hello\thow can i help"] * random.randrange(2)
        for _ in range(random.randint(1, 2)):
            food = random.choice(FOODS)
            ratings = random.sample(range(1, 9), random.randint(1, 3))
            names = {rating: f"{prefix}_{random.randrange(10**6)}" for rating in ratings}
            for rating, name in names.items():
                lines += [f"{name} food {food}", f"{name} rating {rating}", f"{name} phone {name}_phone"]
            lines.append(f"{'very ' * random.randrange(3)}good {food} food\ttry {names[max(ratings)]}")
            if random.random() < 0.7:
                lines.append(f"its number\tit is {names[max(ratings)]}_phone")
        blocks.append("".join(f"{number} {line}\n" for number, line in enumerate(lines, 1)))
    return "\n".join(blocks)


def read_dialogues(folder, count, seed=0):
    path = folder / f"dialogues-{count}-{seed}.txt"
    path.write_text(corpus_text(count, seed))
    return read_numbered(path, {})


FILMS = {"绿 岛": "喜剧", "北风": "动作", "小 城 故事": "爱情", "远山": "科幻", "夜 航": "悬疑"}


def duconv_lines(count, seed=0):
    """Invented sessions in DuConv's format. The bot tells each film's genre, and what the two share."""
    random = Random(seed)
    lines = []
    for _ in range(count):
        films, director = random.sample(sorted(FILMS), 2), f"导{random.randrange(999)} · 某"
        genres = random.sample(sorted(FILMS.values()), 2)
        links = [[film, "导演", director] for film in films]
        facts = [*links, *([film, "类型", genre] for film, genre in zip(films, genres, strict=True))]
        said = [f"你 看过 {films[0]} 吗 ？", random.choice(["没有 ， 好看 吗 ？", "是 什么 类型 ？"])]
        said += [
            f"是 {genres[0]} 电影 。",
            "还有 别的 吗 ？",
            f"{director} 还 导演 了 {films[1]} 。",
            "好 的",
        ]
        entry = {"goal": [["START", *films], *links], "knowledge": random.sample(facts, len(facts))}
        lines.append(
            json.dumps({**entry, "conversation": said[: random.choice((4, 6, 6))]}, ensure_ascii=False)
        )
    return "\n".join(lines) + "\n"


def read_sessions(folder, count, seed=0):
    path = folder / f"sessions-{count}-{seed}.txt"
    path.write_text(duconv_lines(count, seed), encoding="utf-8")
    return read_duconv(path)
