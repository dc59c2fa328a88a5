# The environment lies outside the checkout, because `rasa test` would find the stories that Rasa ships.
VENV ?= $(HOME)/.cache/hmn-policy/venv-$(firstword $(shell pwd | cksum))
PORT ?= 5005
SEED ?= 0

BIN := $(abspath $(VENV))/bin
DEMO := models/demo.tar.gz
LEADER := $(abspath $(VENV))/lead-demo
CAMREST := $(abspath $(VENV))/camrest
# Not the table: edits to its rows need no training.
DEMO_INPUTS := config.yml $(shell find bot hmn_policy kb -name '*.py' -o -name '*.yml')
RASA := "$(BIN)/python" "$(CURDIR)/scripts/quietly.py" "$(BIN)/rasa"
WITH_KB := "$(BIN)/python" "$(CURDIR)/scripts/with_kb.py"
SERVER := --model $(DEMO) --interface 127.0.0.1 --port $(PORT)

export RASA_TELEMETRY_ENABLED := false
export SQLALCHEMY_SILENCE_UBER_WARNING := 1

.PHONY: chat lead camrest serve test lint bench model setup pins
.DELETE_ON_ERROR:

chat: $(DEMO)
	@$(WITH_KB) $(RASA) shell $(SERVER) --quiet

lead: $(LEADER)/models/demo.tar.gz
	@echo 'Try: /lead{"topic": "The Glass Orchard", "target": "Midnight Ferry"}'
	@cd $(LEADER) && $(RASA) shell $(SERVER) --quiet

# The first time, it downloads CamRest and trains for about four minutes.
camrest: $(CAMREST)/models/demo.tar.gz
	@echo 'Try: I am looking for a cheap Italian restaurant in the north'
	@cd $(CAMREST) && $(WITH_KB) $(RASA) shell $(SERVER) --quiet

serve: export SANIC_REQUEST_MAX_SIZE := 1000000
serve: $(DEMO)
	@$(WITH_KB) $(RASA) run $(SERVER)

test: lint $(DEMO)
	OMP_NUM_THREADS=1 "$(BIN)/pytest" --numprocesses 2 --dist loadfile
	$(RASA) test --model $(DEMO) --stories tests/test_stories.yml --fail-on-prediction-errors --no-plot

lint: setup
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

bench: $(DEMO)
	"$(BIN)/python" -m benchmarks.model_speed
	"$(BIN)/python" -m benchmarks.rest
	"$(BIN)/python" -m benchmarks.rest --sql
	"$(BIN)/python" -m benchmarks.rest_soak
	"$(BIN)/python" benchmarks/kb_scale.py 20 10000 100000 1000000
	"$(BIN)/python" -m benchmarks.turn_scale

# It goes on from its checkpoint after an interruption.
model: setup
	"$(BIN)/python" -m hmn_policy.pretraining --work "$(abspath $(VENV))/pretraining" --seed $(SEED)

setup:
	@scripts/setup.sh "$(abspath $(VENV))"

# Run after changing the dependencies in pyproject.toml. Needs uv on PATH.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.10 \
		--no-annotate --custom-compile-command "make pins" --quiet --output-file requirements.txt

$(DEMO): $(DEMO_INPUTS) | setup
	$(RASA) train --fixed-model-name demo

$(LEADER)/config.yml: | setup
	"$(BIN)/hmn" init $(LEADER) --table examples/films.csv --link --proactive

$(LEADER)/models/demo.tar.gz: $(DEMO_INPUTS) $(LEADER)/config.yml | setup
	cd $(LEADER) && $(RASA) train --fixed-model-name demo

$(CAMREST)/bot/dialogues/test.json: | setup
	"$(BIN)/python" -m benchmarks.camrest_project $(CAMREST)

$(CAMREST)/models/demo.tar.gz: $(CAMREST)/bot/dialogues/test.json | setup
	cd $(CAMREST) && $(RASA) train --fixed-model-name demo
