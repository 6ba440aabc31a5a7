# make test-schema  validate every scenario in the project against docs/scenario.schema.json
#                   (Debian: python3-jsonschema)

# Debian's modules belong to its own Python, which need not be the first on PATH.
SYSTEM_PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

.PHONY: test-schema
test-schema:
	$(SYSTEM_PYTHON) tests/load/validate_schema.py
