"""The solvers: a rule engine that writes proofs, and Z3."""
