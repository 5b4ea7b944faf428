"""Problems for the real 135M model."""

# Close to a worked example, so that a model this small writes a short program.
PLUMS = (
    "A van carries 9 crates of 4 plums. The driver sells a quarter of the plums at $2 each. "
    "How much does he take?"
)
