"""How the site is doing: what each process records, and what the operator is shown."""
