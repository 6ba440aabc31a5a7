# make lint    check the layout of the code, and run the linters and two compilers over it
#              (Debian: clang clang-format clang-tidy shellcheck flake8 mypy, and the headers that
#              `make bench` needs)
# make format  lay the C code out

# Evaluated only when linting.
sources = $(sort $(shell find docs include src tests tools -name '$(1)'))
C_SOURCES = $(call sources,*.c)
FORMATTED = $(C_SOURCES) $(call sources,*.h) $(call sources,*.cpp)
SHELL_SCRIPTS = .ci/run $(call sources,*.sh) $(call sources,*.bash)
PYTHON_SOURCES = $(call sources,*.py)
LINT_FLAGS = $(ALL_CPPFLAGS) -DCOLLSIM_CHECKED -Itests $(CHECK_CFLAGS) $(BENCH_CPPFLAGS) $(ALL_CFLAGS)

.PHONY: lint format lint-format lint-shell lint-python
lint:
	@$(MAKE) $(IN_PARALLEL) -k -s lint-format lint-shell lint-python $(addprefix lint/,$(C_SOURCES))
	@echo "lint: clean"

format:
	clang-format -i $(FORMATTED)

lint-format:
	clang-format --dry-run --Werror $(FORMATTED)

lint-shell:
	shellcheck --external-sources $(SHELL_SCRIPTS)

lint-python:
	flake8 --max-line-length 100 $(PYTHON_SOURCES)
	mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(filter tools/%,$(PYTHON_SOURCES))

# One file, as in `make lint/src/base/text.c`. clang-tidy counts the warnings that it hides in
# system headers, so its output is shown only if it fails. Its analyser gets a ninth of the usual
# budget of paths for each function, which is what lets CI afford it.
TIDY_FLAGS = $(LINT_FLAGS) -Xclang -analyzer-config -Xclang max-nodes=25000
lint/%: % FORCE
	gcc $(LINT_FLAGS) -Werror -fsyntax-only $<
	clang $(LINT_FLAGS) -Werror -fsyntax-only $<
	said=$$(clang-tidy --quiet $< -- $(TIDY_FLAGS) 2>&1) || { printf '%s\n' "$$said"; exit 1; }
