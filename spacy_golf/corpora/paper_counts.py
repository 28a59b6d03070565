"""Tables 6 and 7 of the GOLF paper: implicit relations in train, dev and test of the Ji split."""

PAPER_COUNTS = {
    "pdtb2": {
        "Comparison.Concession": (181, 15, 17),
        "Comparison.Contrast": (1569, 166, 128),
        "Contingency.Cause": (3234, 281, 269),
        "Contingency.Pragmatic cause": (51, 6, 7),
        "Expansion.Alternative": (150, 10, 9),
        "Expansion.Conjunction": (2814, 258, 200),
        "Expansion.Instantiation": (1100, 106, 118),
        "Expansion.List": (330, 9, 12),
        "Expansion.Restatement": (2430, 260, 211),
        "Temporal.Asynchronous": (540, 46, 54),
        "Temporal.Synchrony": (148, 8, 14),
    },
    "pdtb3": {
        "Comparison.Concession": (1159, 105, 97),
        "Comparison.Contrast": (813, 87, 62),
        "Contingency.Cause": (4280, 423, 388),
        "Contingency.Cause+Belief": (140, 13, 14),
        "Contingency.Condition": (138, 17, 14),
        "Contingency.Purpose": (688, 66, 59),
        "Expansion.Conjunction": (3566, 298, 237),
        "Expansion.Equivalence": (256, 25, 30),
        "Expansion.Instantiation": (1215, 117, 127),
        "Expansion.Level-of-detail": (2698, 274, 214),
        "Expansion.Manner": (1159, 57, 53),
        "Expansion.Substitution": (405, 32, 31),
        "Temporal.Asynchronous": (1025, 103, 105),
        "Temporal.Synchronous": (331, 24, 35),
    },
}
