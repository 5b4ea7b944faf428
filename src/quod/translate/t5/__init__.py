"""Turns a word problem into a worksheet with a fine-tuned T5 model."""
