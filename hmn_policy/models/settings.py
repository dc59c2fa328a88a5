"""Every setting of a generating model, by the part that reads it. docs/training.md is the reference.

Users give settings as flat keys. `Settings.of` sends each to its section, and refuses the rest.
"""

import sys
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, inspect, structs

Count = Annotated[int, Meta(ge=0)]
Size = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0, le=sys.float_info.max)]  # which leaves out infinity


class SettingsError(ValueError):
    """A setting is unknown, does not apply or has an unusable value. The message names the key."""


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class NetworkConfig(Section, frozen=True, tag_field="name"):
    ensemble: Size = 1  # networks
    size: Size = 128
    dropout: Share = 0.1
    word_dropout: Share = 0.05

    def __post_init__(self) -> None:
        if self.size % 2:  # half goes to each direction of the encoder
            raise SettingsError(f"Setting size must be even, not {self.size}")

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)


class DefaultConfig(NetworkConfig, frozen=True, tag="default"):
    code: Size = 32  # size of a cell's per-turn state
    hops: Count = 1  # over both memories, for each word of the reply
    value_dropout: Share = 0.3  # at 1, a value is known by its column alone
    row_order: bool = True  # whether the order of the rows means anything
    focus: Amount = 0.0  # weight of the loss on the choice of row; at 0, the layers of focus.py are left out


class PaperConfig(NetworkConfig, frozen=True, tag="paper"):
    hops: Size = 1
    teacher_forcing: Share = 0.9  # the share of batches that are fed the gold reply
    alpha: Amount = 1.0  # the weight of the auxiliary loss
    utterance_memory: bool = True  # Table 8 takes these two out in turn
    token_memory: bool = True
    # The defaults of what follows are the equations as they are written. The preset reads some otherwise.
    auxiliary: Literal["sum", "mean"] = "sum"  # over the places in memory
    gate: Literal["raw", "normalised"] = "raw"  # of the utterances
    token_context: bool = False  # GLMP's token memory, which also holds each word's position and RNN state
    prefers_history: bool = False  # the pointer's target is a cell only if no token holds the word
    values_only: bool = False  # the pointer is taught to leave plain words to the vocabulary
    reply_dropout: Share = 0.0  # of the words fed to the decoder, which reads a copied new value as unknown
    sketch: bool = False  # GLMP's decoder, which writes a column's tag and then fills it
    global_pointer: bool = False  # as in GLMP, the auxiliary task's weights scale the decoder's memory


class PointerConfig(NetworkConfig, frozen=True, tag="pointer"):
    embedding: Size = 128
    layers: Size = 1
    tags: Literal["none", "last", "all"] = "last"  # "last" is the paper's context choosing
    self_attention: bool = True
    selective_read: bool = False  # the decoder is told where the word that it just wrote stands
    attended_state: bool = False  # equation 13's output is the top layer's state at the next step


class InputConfig(Section, frozen=True):
    grounded: bool = False  # values stay out of the vocabulary, so they can only be copied
    copies_words: bool = False  # any word of the dialogue can be copied, not only values and writable words
    min_count: Count = 1  # times that the replies must hold a word for it to be generated
    shortlist: Count = 0  # rows that a turn sees, chosen by what was said; 0 for all
    marks_new_rows: bool = True  # whether a turn is told which rows the latest results brought
    spoken_dates: bool = True  # a goal's "1990 - 5 - 16" is written as people say it
    replace_topics: bool = True
    replace_entities: bool = True  # the people and works in a goal's facts


class DecodingConfig(Section, frozen=True):
    beam: Size = 1  # replies kept at each step, ranked by their log-probability per word
    shortest: Count = 0  # words in a reply
    longest: Size = 64
    block_bigrams: bool = False  # no two words follow each other twice in a reply
    samples: Count = 0  # in place of the beam, the consensus of the greedy reply and this many sampled ones
    temperature: Annotated[float, Meta(gt=0, le=sys.float_info.max)] = 0.8
    consensus: Literal["values", "characters"] = "values"  # what they should agree on, beside n-grams
    ngrams: Size = 4  # the longest
    recall: Share = 0.5  # its weight against precision, for n-grams and characters: more gives longer replies
    value_recall: Share = 0.7  # the same for values, which samples leave out more often than people do
    value_cost: Share = 0.0  # if set, replaces that: a value pays off if a larger share of samples holds it
    value_weight: Amount = 1.0  # of agreeing on values, against agreeing on n-grams

    @property
    def candidates(self) -> int:
        """How many replies are written for each turn."""
        return 1 + self.samples if self.samples else self.beam


class TrainingConfig(Section, frozen=True):
    vectors: str = ""  # a file of word vectors, which stay frozen
    train_share: Share = 1.0  # of the training dialogues, drawn by the seed
    seed: Count = 0
    threads: Size = 1  # the layers are small, and threads that share a busy core mostly wait for each other
    epochs: Size = 10
    passes: Size = 1  # over the training dialogues, in each epoch
    batch_size: Size = 16  # dialogues
    optimiser: Literal["adamw", "muon", "sgd"] = "adamw"
    learning_rate: Amount = 3e-3
    schedule: Literal["one-cycle", "halving", "steps"] = "one-cycle"
    warmup: Share = 0.1  # of a one-cycle run
    weight_decay: Amount = 0.01
    clip: Amount = 1.0  # of the gradient's norm
    averaging: Share = 0.0  # decay of the moving average of the weights, which is what gets scored and saved
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    metric: Literal["loss", "accuracy", "bleu", "bleu+f1"] = "loss"  # on dev; picks the epoch to keep
    unscored_epochs: Count = 0  # at the start, when scoring dev would be a waste
    patience: Count = 0  # epochs without a new best before stopping; 0 never stops


NETWORKS = {config().name: config for config in (DefaultConfig, PaperConfig, PointerConfig)}


class Settings(Section, frozen=True):
    network: DefaultConfig | PaperConfig | PointerConfig = DefaultConfig()
    inputs: InputConfig = InputConfig()
    decoding: DecodingConfig = DecodingConfig()
    training: TrainingConfig = TrainingConfig()

    @classmethod
    def of(cls, given: Mapping[str, Any], inherited: Mapping[str, Any] | None = None) -> "Settings":
        """From flat keys, with typed values or their text as typed on a command line.

        `inherited` fills in what is not given. It may hold other networks' keys, which are passed over.
        """
        values = {**(inherited or {}), **given}
        name = str(values.pop("network", "default"))
        if name not in NETWORKS:
            raise SettingsError(f"Setting network must be one of {', '.join(NETWORKS)}, not {name!r}")
        sections = (NETWORKS[name], InputConfig, DecodingConfig, TrainingConfig)
        known = {"network", *(key for section in sections for key in section.__struct_fields__)}
        for key in sorted(values.keys() - known):
            owners = [other for other, config in NETWORKS.items() if key in config.__struct_fields__]
            if not owners:
                close = get_close_matches(key, known, n=1)
                hint = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(sorted(known))}."
                raise SettingsError(f"Unknown setting {key}. {hint}")
            if key in given:
                raise SettingsError(
                    f"Setting {key} does not apply to network {name}, only to {' and '.join(owners)}."
                )
        return cls(*(_section(section, values) for section in sections))

    def flat(self) -> dict[str, Any]:
        """The reverse of `of`."""
        sections = map(structs.asdict, structs.astuple(self))
        return {"network": self.network.name, **{key: own[key] for own in sections for key in own}}

    def changed(self, **changes: Any) -> "Settings":
        return self.of(changes, self.flat())


def _section(section: type[Section], values: Mapping[str, Any]) -> Any:
    given = (field for field in structs.fields(section) if field.name in values)
    return section(**{field.name: _typed(field, values[field.name]) for field in given})


def _typed(field: structs.FieldInfo, value: Any) -> Any:
    try:
        return msgspec.convert(str(value), field.type, strict=False)
    except msgspec.ValidationError:
        raise SettingsError(f"Setting {field.name} must be {_expected(field.type)}, not {value!r}") from None


def _expected(annotation: Any) -> str:
    match inspect.type_info(annotation):
        case inspect.LiteralType(values=choices):
            return f"one of {', '.join(map(str, choices))}"
        case inspect.IntType(ge=least):
            return f"a whole number of at least {least}"
        case inspect.FloatType(le=1):
            return "a number between 0 and 1"
        case inspect.FloatType(gt=0):
            return "a number above 0"
        case inspect.FloatType():
            return "a number of at least 0"
    return "true or false"
