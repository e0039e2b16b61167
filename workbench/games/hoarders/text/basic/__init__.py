"""The basic grammar, which is all that the first release read. Saved files rely on it.

It is tried before the full grammar, so no doubt there can refuse or change such a text. Keep it as
it is: new wordings belong in `text.parts`.
"""
