"""Are the verdicts of a review true?"""
