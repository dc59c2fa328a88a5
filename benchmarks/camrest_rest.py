"""CamRest's test dialogues, as people typed them, through Rasa and the KB action server.

make camrest
python -m benchmarks.camrest_rest PROJECT
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from tests.stack import KBServer, RasaServer, write_endpoints

TARGET = 0.95
ANY_PHONE = r"0\d{4} ?\d{6}"


class Referee:
    """Reads only the text of a chat, and nothing that the bot says about its sources."""

    def __init__(self, rows: list[dict[str, str]]) -> None:
        self._details = {
            row["name"].lower(): {row[column].lower() for column in ("phone", "address") if row.get(column)}
            for row in rows
        }
        values = sorted(set(self._details).union(*self._details.values()), key=len, reverse=True)
        self._value = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, values))}|{ANY_PHONE})(?!\w)")

    def verdicts(self, exchanges: list[tuple[str, str]]) -> list[bool]:
        """For each phone number and address that the bot gave, whether it's of the restaurant last named."""
        verdicts, named = [], ""
        for said, reply in exchanges:
            found = self._value.findall(reply.lower())
            # A reply may put its restaurant after the detail: "01223 323737 is the number of ...".
            names = [value for value in self._value.findall(said.lower()) if value in self._details]
            named = next((value for value in found if value in self._details), names[-1] if names else named)
            for value in found:
                if value in self._details:
                    named = value
                else:
                    verdicts.append(value in self._details.get(named, ()))
        return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--show", action="store_true", help="print the chats that have a wrong detail")
    options = parser.parse_args()
    dialogues = json.loads((options.project / "bot" / "dialogues" / f"{options.split}.json").read_text())
    referee = Referee(json.loads((options.project / "bot" / "CamRestDB.json").read_text()))

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        project = shutil.copytree(options.project, Path(folder, "camrest"))
        responses = yaml.safe_load((project / "domain.yml").read_text())["responses"]
        apologies = {variation["text"] for variations in responses.values() for variation in variations}
        kb = KBServer(project)
        write_endpoints(project, kb)
        with kb, RasaServer(project, "models") as bot:
            kb.wait()
            bot.wait()
            for dialogue in dialogues:
                said = [event["text"] for event in dialogue["events"] if event["event"] == "user"]
                exchanges = [(text, bot.say(dialogue["sender_id"], text)) for text in said]
                verdicts = referee.verdicts(exchanges)
                counts.update(turns=len(said), details=len(verdicts), right=sum(verdicts))
                counts.update(replies=sum(bool(reply) and reply not in apologies for _, reply in exchanges))
                if options.show and not all(verdicts):
                    print(*(f"> {text}\n{reply}" for text, reply in exchanges), "", sep="\n")

    share = counts["right"] / max(counts["details"], 1)
    print(
        f"{len(dialogues)} dialogues: the network replied to {counts['replies']} of {counts['turns']} turns."
    )
    print(f"{counts['right']} of {counts['details']} phone numbers and addresses ({share:.1%}) are right.")
    sys.exit(share < TARGET or counts["replies"] < counts["turns"])


if __name__ == "__main__":
    main()
