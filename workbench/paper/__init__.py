"""Recording a game that was played on paper, of which only a part was seen.

A step is made with the game's own rules, several times, with other guesses for the unknown things
that they read. What all those trials show is a fact. Where they differ, the real table is asked.
"""
