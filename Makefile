# Every target sets up what it needs. PYTHON is the interpreter for a new .venv (3.10 or newer).
PYTHON ?= python3
BIN := .venv/bin
ARGS ?=
# With UV set to that program, it installs in place of pip, and several times faster.
install = $(if $(UV),$(UV) pip install --python $1,$1 -m pip install) -q -c constraints.txt -e
# The tests start hundreds of processes, and each would compile anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo demo-local test test-hardware test-ros ros-one-host ros-three-hosts lint clean

demo: .venv/.core
	@$(BIN)/lami demo $(ARGS)

demo-local: .venv/.local
	@$(BIN)/lami demo --local --planner llm $(ARGS)

test test-hardware: export OPENBLAS_NUM_THREADS=1
test: .venv/.test
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

# The whole robot runs in real time, so it gets the machine to itself.
test-hardware: .venv/.test .venv/.test-hardware
	$(BIN)/pytest -q -n 2 --dist loadfile tests/hardware --ignore tests/hardware/test_robot.py $(ARGS)
	$(BIN)/pytest -q tests/hardware/test_robot.py $(ARGS)

ROS_TEST := tests/ros/isolated .venv-ros/bin/pytest -q

# The devices' nodes need the machine to themselves. The rest runs in two networks side by side.
test-ros: .venv-ros/.ready
	.venv-ros/bin/python -m emulators.lab
	$(ROS_TEST) tests/ros/test_devices.py $(ARGS)
	@$(MAKE) --no-print-directory --jobs 2 --output-sync ros-one-host ros-three-hosts

ros-one-host: .venv-ros/.ready
	$(ROS_TEST) tests/ros --ignore tests/ros/test_hosts.py --ignore tests/ros/test_devices.py $(ARGS)

# Fast DDS reads the network interfaces once per process, so the tests that add some run apart.
ros-three-hosts: .venv-ros/.ready
	$(ROS_TEST) tests/ros/test_hosts.py $(ARGS)

# The second mypy finds the calls that Windows lacks. ROS and the Dynamixel bus may have them.
NOT_ON_WINDOWS := lami_bt/(ros/|hardware/head/bus)

lint: .venv/.lint
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --follow-imports silent \
		--exclude '$(NOT_ON_WINDOWS)' lami_bt skills trees
	$(BIN)/lint-imports

clean:
	rm -rf .venv .venv-* build *.egg-info

# The pip that comes with Python 3.10 never finishes resolving our requirements.
NEWER_PIP = $(if $(findstring 3.10.,$(shell $(PYTHON) --version)),--upgrade-deps)
TOO_OLD = $(PYTHON) is older than 3.10. Name a newer one, as in: make demo PYTHON=python3.13

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and "$(TOO_OLD)")'
	$(PYTHON) -m venv $(NEWER_PIP) .venv

# .venv/.NAME marks that the extra NAME is installed.
.venv/.%: setup.py constraints.txt | $(BIN)/python
	@echo "Installing lami_bt ($*) into .venv ..."
	@$(call install,$(BIN)/python) ".$(if $(filter core,$*),,[$*])"
	@touch $@

# The wheels of rclpy restart Python, so they get an environment of their own.
.venv-ros/.ready: setup.py constraints.txt
	$(PYTHON) -m venv $(NEWER_PIP) .venv-ros
	$(call install,.venv-ros/bin/python) ".[test-ros]"
	@touch $@
