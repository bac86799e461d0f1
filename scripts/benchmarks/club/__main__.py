"""Calls a function of `stage` on the site that the environment names. See `hosting.on_site`."""

import pickle
import sys

import django

django.setup()

from benchmarks.club import stage  # noqa: E402

name, arguments = pickle.load(sys.stdin.buffer)
pickle.dump(getattr(stage, name)(*arguments), sys.stdout.buffer)
