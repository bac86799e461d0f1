"""Evaluates BattleScribe and New Recruit army data. docs/engine.md describes the parts."""
