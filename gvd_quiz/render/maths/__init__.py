"""Formulas in two dimensions."""
