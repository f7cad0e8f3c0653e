"""Clusters with nothing to tune, built from the ideas of the lessons."""
