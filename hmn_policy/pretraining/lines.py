"""Labelled messages that come whole: the model-written ones in messages/, and CLINC150's."""

import json
from collections import defaultdict
from pathlib import Path

from hmn_policy.bots.table.commands import Act, Mark
from hmn_policy.pretraining.markup import Draft

MESSAGES = Path(__file__).with_name("messages")
ANY_TABLE = "any"

_CLINC_ACTS = {
    "greeting": (Act.GREET,),
    "goodbye": (Act.BYE, Act.THANK),
    "thank_you": (Act.THANK,),
    "yes": (Act.AFFIRM,),
    "no": (Act.DENY,),
    "what_can_i_ask_you": (Act.HELP,),
    "are_you_a_bot": (Act.HELP,),
}
# Those of its intents that no table of things could answer.
_CLINC_OFF_TOPIC = frozenset(
    """
    account_blocked alarm application_status balance bill_balance bill_due calculator calendar_update
    cancel_reservation card_declined change_accent change_ai_name change_language change_speed
    change_user_name change_volume credit_limit_change credit_score current_location damaged_card date
    definition direct_deposit do_you_have_pets exchange_rate find_phone flip_coin freeze_account fun_fact
    how_old_are_you improve_credit_score income insurance_change jump_start lost_luggage make_call
    meaning_of_life measurement_conversion oil_change_how order_checks pay_bill payday pin_change
    pto_balance pto_request reminder reminder_update report_fraud report_lost_card roll_dice rollover_401k
    share_location shopping_list_update smart_home spelling sync_device taxes tell_joke text time timer
    timezone todo_list traffic transfer translate user_name w2 weather what_are_your_hobbies whisper_mode
    who_made_you oos
    """.split()
)


def written_messages(folder: Path = MESSAGES) -> dict[str, list[Draft]]:
    """By kind of table. The folder's README.md gives the format."""
    drafts: dict[str, list[Draft]] = defaultdict(list)
    for file in sorted(folder.glob("*.txt")):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            if line.startswith("# "):
                kind = line[2:].strip()
                continue
            labels, _, text = line.partition(": ")
            act, *marks = labels.split()
            drafts[kind].append(Draft(text, (Act(act),), tuple(map(Mark, marks))))
    return drafts


def clinc_messages(file: Path) -> list[Draft]:
    """Small talk and off-topic requests from the train split (Larson et al. 2019)."""
    splits = json.loads(file.read_bytes())
    return [
        Draft(text, _CLINC_ACTS.get(intent, (Act.DECLINE,)))
        for text, intent in splits["train"] + splits["oos_train"] * 4
        if intent in _CLINC_ACTS or intent in _CLINC_OFF_TOPIC
    ]
