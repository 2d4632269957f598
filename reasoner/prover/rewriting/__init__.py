"""Formulas made easier for Z3, and satisfiable just if they were."""
