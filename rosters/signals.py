from django.dispatch import Signal

roster_duplicated = Signal()
"""Sent with `original` and `copy`, inside the copy's transaction. Units keep their ids."""
