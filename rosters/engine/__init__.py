"""Evaluates BattleScribe and New Recruit army data. docs/army-data.md has its readings."""
