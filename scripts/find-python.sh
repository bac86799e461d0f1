# Sourced by run and test: sets $python to a Python of 3.11 or later, or stops.
for python in "${HIVEWAR_PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    if [ -n "${HIVEWAR_PYTHON:-}" ]; then
        echo "HIVEWAR_PYTHON ($HIVEWAR_PYTHON) is not Python 3.11 or later." >&2
        exit 1
    fi
done
echo "Hive War needs Python 3.11 or later. Install it with your system's package manager," >&2
echo "or from https://www.python.org/downloads/, and try again." >&2
exit 1
