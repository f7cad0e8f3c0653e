"""Scores for a clustering, and sweeps that compare many clusterings."""
