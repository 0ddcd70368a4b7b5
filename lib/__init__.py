"""Enough Runs: which option is best, and have you tried it enough times to know?"""
