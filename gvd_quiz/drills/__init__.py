"""The expression language, drawing values, the solver and marking."""
