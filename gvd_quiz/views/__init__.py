"""Turns, results and charts as Rich renderables, shared by the app and line mode."""
